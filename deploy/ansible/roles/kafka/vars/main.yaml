kafka_active: "{{ groups.brokers[: kafka_brokers | int] }}"
kafka_controllers: "{{ kafka_active[: 3 if kafka_active | length >= 3 else 1] }}"
kafka_replicas: "{{ [3, kafka_active | length] | min }}"
kafka_folder: brokerlab-kafka-{{ inventory_hostname }}
kafka_log_dirs: "{{ kafka_storages[kafka_storage] | product([kafka_folder ~ '/log']) | map('join', '/') | list }}"
kafka_java: >-
  {{ 'java' if kafka_jvm == 'system'
     else (lab_dir ~ '/packages/jvm-' ~ kafka_jvm if kafka_jvm in kafka_jvms else kafka_jvm) ~ '/bin/java' }}
# Kafka cannot carry its data across a change of any of these.
kafka_layout: |
  brokers: {{ kafka_active | join(' ') }}
  logs: {{ kafka_log_dirs | join(' ') }}
  kafka: {{ kafka_source }}
  tiered: {{ kafka_tiered | bool }}
