- name: Check the cluster's shape
  ansible.builtin.fail:
    msg: "{{ item.fault }}"
  when: not item.holds
  loop:
    - holds: "{{ kafka_brokers | string in range(1, groups.brokers | length + 1) | map('string') | list }}"
      fault: "{{ kafka_brokers }} brokers were asked for. The inventory allows 1 to {{ groups.brokers | length }}."
    - holds: "{{ kafka_storage in kafka_storages }}"
      fault: "The storage {{ kafka_storage }} is not in kafka_storages, which has: {{ kafka_storages | join(', ') }}."
    - holds: "{{ kafka_jvm == 'system' or kafka_jvm in kafka_jvms or kafka_jvm is abs }}"
      fault: "The JVM {{ kafka_jvm }} is neither a full path nor one of: {{ (['system'] + kafka_jvms | list) | join(', ') }}."
    - holds: "{{ kafka_transport == 'tcp' or lab_smc | bool and kafka_transport in ['smc', 'smc-r', 'smc-d'] }}"
      fault: "The transport {{ kafka_transport }} cannot be used. Give tcp; or run site.yaml with lab_smc, and give smc, smc-r or smc-d."
    - holds: "{{ ansible_play_hosts_all | length == groups.brokers | length }}"
      fault: The brokers change together, so --limit must name them all.
  loop_control: {label: shape}

- name: Check that the JVM starts
  ansible.builtin.command:
    argv: ["{{ kafka_java }}", -version]
  register: kafka_java_version
  changed_when: false

- name: Claim a folder on each storage
  ansible.builtin.import_role:
    name: folders
  vars:
    folders_name: "{{ kafka_folder }}"
    folders_parents: "{{ kafka_storages.values() | flatten | unique }}"

- name: See whether the layout has changed
  ansible.builtin.copy:
    dest: "{{ lab_dir }}/kafka-layout"
    content: "{{ kafka_layout }}"
    mode: "0644"
  check_mode: true
  register: kafka_relayout
  when: not kafka_wipe | default(false)

- name: Empty the cluster
  when: kafka_wipe | default(false) or groups.brokers | map('extract', hostvars, 'kafka_relayout') | select('changed') | list | length > 0
  block:
    # A clean shutdown would flush data that is about to go, and wait for a quorum that is going too.
    - name: Kill the brokers
      ansible.builtin.command:
        argv: ["{{ lab_dir }}/control", kill, kafka]
      register: kafka_kill
      changed_when: kafka_kill.stdout == 'stopped'

    - name: Delete the logs in the claimed folders
      ansible.builtin.file:
        path: "{{ item }}/{{ kafka_folder }}/log"
        state: absent
      loop: "{{ kafka_storages.values() | flatten | unique }}"

    - name: Record the layout
      ansible.builtin.copy:
        dest: "{{ lab_dir }}/kafka-layout"
        content: "{{ kafka_layout }}"
        mode: "0644"

- name: Run the brokers
  ansible.builtin.import_role:
    name: service
  vars:
    service:
      name: kafka
      address: "{{ lab_listen_address }}"
      port: "{{ kafka_ports.client }}"
      packages: "{{ ['brokerlab', 'kafka'] + (['jvm-' ~ kafka_jvm] if kafka_jvm in kafka_jvms else []) }}"
      script: "{{ lookup('template', 'kafka.j2') }}"
      files:
        server.properties: "{{ lookup('template', 'server.properties.j2') }}"
        jmx.password: "brokerlab {{ kafka_jmx_password }}\n"
        jmx.access: "brokerlab readonly\n"
  when: inventory_hostname in kafka_active

- name: Say what runs
  ansible.builtin.debug:
    msg:
      brokers: "{{ kafka_brokers }}"
      jvm: "{{ kafka_java_version.stderr_lines | last }}"
      logs: "{{ kafka_log_dirs }}"
      transport: "{{ kafka_transport }}"
  when: inventory_hostname == groups.brokers[0]
