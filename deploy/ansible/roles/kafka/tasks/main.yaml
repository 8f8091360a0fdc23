- name: Install Kafka
  ansible.builtin.include_role:
    name: package
  vars:
    package: {name: kafka, source: "{{ kafka_source }}", checksum: "{{ kafka_checksum }}"}

- name: Install the JVMs
  ansible.builtin.include_role:
    name: package
  vars:
    package: "{{ jvm.value | combine({'name': 'jvm-' ~ jvm.key}) }}"
  loop: "{{ kafka_jvms | dict2items }}"
  loop_control: {loop_var: jvm}

- name: Start the cluster
  ansible.builtin.import_tasks: cluster.yaml
