# Runs `service`: a name, an address and a port, the packages that it uses, its files, and a script that ends in exec.
# The script runs in services/NAME/work, and the files are one folder up. A change to any of them restarts it.
- name: Make the folder of {{ service.name }}
  ansible.builtin.file:
    path: "{{ lab_dir }}/services/{{ service.name }}"
    state: directory
    mode: "0755"

- name: Make the working folder of {{ service.name }}
  ansible.builtin.file:
    path: "{{ lab_dir }}/services/{{ service.name }}/work"
    state: directory
    owner: "{{ lab_user }}"
    mode: "0755"

- name: Find the packages of {{ service.name }}
  ansible.builtin.command:
    argv: "{{ ['realpath', '-e', '--'] + service.packages }}"
    chdir: "{{ lab_dir }}/packages"
  register: service_packages
  changed_when: false

- name: Write the files of {{ service.name }}
  ansible.builtin.copy:
    dest: "{{ lab_dir }}/services/{{ service.name }}/{{ item }}"
    content: "{{ service.files[item] }}"
    owner: "{{ lab_user }}"
    mode: "0600"
  loop: "{{ service.files | default({}) | list }}"
  no_log: true

- name: Write the script of {{ service.name }}
  ansible.builtin.template:
    src: run.j2
    dest: "{{ lab_dir }}/services/{{ service.name }}/run"
    owner: "{{ lab_user }}"
    mode: "0600"
  no_log: true

- name: Stop an outdated {{ service.name }}
  ansible.builtin.command:
    argv: ["{{ lab_dir }}/control", stop-outdated, "{{ service.name }}"]
  register: service_stop
  changed_when: service_stop.stdout == 'stopped'

- name: Say how to control {{ service.name }}
  ansible.builtin.copy:
    dest: "{{ lab_dir }}/services/{{ service.name }}/service.env"
    content: |
      mode={{ lab_start_mode | quote }} user={{ lab_user | quote }} seconds={{ lab_start_seconds | int }}
      address={{ service.address | quote }} port={{ service.port | int }}
    mode: "0644"

- name: Write the systemd unit of {{ service.name }}
  ansible.builtin.template:
    src: unit.j2
    dest: /etc/systemd/system/brokerlab-{{ service.name }}.service
    mode: "0644"
  when: lab_start_mode == 'systemd'

# Two tasks, since a broker or a MinIO node listens only when its peers have started.
- name: Start {{ service.name }}
  ansible.builtin.command:
    argv: ["{{ lab_dir }}/control", start, "{{ service.name }}"]
  register: service_start
  changed_when: service_start.stdout == 'started'

- name: Wait for {{ service.name }}
  ansible.builtin.command:
    argv: ["{{ lab_dir }}/control", await, "{{ service.name }}"]
  changed_when: false
