- name: Write the list of workers, and the addresses
  ansible.builtin.template:
    src: "{{ item }}.j2"
    dest: "{{ lab_output }}/{{ item }}"
    mode: "0600"
  loop: [workers.yaml, env.sh]
  delegate_to: localhost
  run_once: true
