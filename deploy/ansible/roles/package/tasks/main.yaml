# Makes packages/NAME a link to the contents of `package`, which has a name, a source and, for a URL, a checksum.
- name: Look on this machine for {{ package.name }}
  ansible.builtin.stat:
    path: "{{ package.source }}"
    follow: true
  delegate_to: localhost
  become: false
  register: package_local
  when: not package_is_url

- name: Look on the host for {{ package.name }}
  ansible.builtin.stat:
    path: "{{ package_folder }}"
    follow: true
  register: package_present

- name: Install {{ package.name }}
  ansible.builtin.include_tasks: install.yaml
  when: not package_present.stat.isdir | default(false)

- name: Link {{ package.name }}
  ansible.builtin.file:
    src: "{{ package_folder }}"
    dest: "{{ lab_dir }}/packages/{{ package.name }}"
    state: link
    follow: false
