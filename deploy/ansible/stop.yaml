- name: Stop every service, and leave its files
  hosts: all
  become: "{{ lab_become }}"
  gather_facts: false
  roles: [settings]
  tasks:
    - name: Find the services
      ansible.builtin.find:
        paths: "{{ lab_dir }}/services"
        file_type: directory
      register: found

    - name: Stop them
      ansible.builtin.command:
        argv: ["{{ lab_dir }}/control", stop, "{{ item }}"]
      loop: "{{ found.files | map(attribute='path') | map('basename') | sort }}"
      register: stopped
      changed_when: stopped.stdout == 'stopped'
