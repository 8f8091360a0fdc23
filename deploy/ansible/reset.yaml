# For --before-each: empties the cluster, and starts it in the shape that the coming run's BROKERLAB_* variables ask for.
- name: Wipe and restart Kafka
  hosts: brokers
  become: "{{ lab_become }}"
  gather_facts: false
  any_errors_fatal: true
  roles: [settings]
  tasks:
    - name: Take the shape of the coming run
      ansible.builtin.set_fact:
        kafka_brokers: "{{ asked.brokers | select | first | default(kafka_brokers) }}"
        kafka_jvm: "{{ asked.jvm | select | first | default(kafka_jvm) }}"
        kafka_storage: "{{ asked.storage | select | first | default(kafka_storage) }}"
        kafka_transport: "{{ asked.transport | select | first | default(kafka_transport) }}"
      vars:
        asked:
          brokers: "{{ query('env', 'BROKERLAB_DRIVER_EMBEDDED_BROKERS', 'BROKERLAB_BROKERS') }}"
          jvm: "{{ query('env', 'BROKERLAB_DRIVER_EMBEDDED_JAVA_HOME', 'BROKERLAB_JVM') }}"
          storage: "{{ query('env', 'BROKERLAB_DRIVER_EMBEDDED_LOG_DIRS', 'BROKERLAB_STORAGE') }}"
          transport: "{{ query('env', 'BROKERLAB_DRIVER_TRANSPORT', 'BROKERLAB_TRANSPORT') }}"

    - name: Start an empty cluster
      ansible.builtin.import_role:
        name: kafka
        tasks_from: cluster
      vars:
        kafka_wipe: true
