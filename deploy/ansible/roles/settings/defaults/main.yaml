# Every setting. Change them in the inventory, where reset.yaml finds them too; ports and store_* under `all`.
#
# A *_source is a URL, a file on this machine, or a folder that is already on the host.
# A URL needs a *_checksum: SHA-256 or SHA-512 in hex, or the URL of a file that holds it.

lab_archive: "{{ playbook_dir }}/../../distribution/target/brokerlab-0.1.0.tar.gz"
# On this machine: the secrets, workers.yaml and env.sh.
lab_output: "{{ ansible_inventory_sources[0] | dirname }}/lab"
lab_dir: /opt/brokerlab
# systemd, or plain for background processes with pid files.
lab_start_mode: systemd
# Without root: set lab_become to false, lab_user to yourself, lab_os_packages to [], and use the plain mode.
lab_become: true
lab_user: brokerlab
lab_os_packages: "{{ lab_family_packages[ansible_facts.os_family] }}"
# Other hosts reach this one at its lab_address, if it has one, and else at its ansible_host or name.
lab_listen_address: "{{ lab_addresses[inventory_hostname] }}"
# Such as 25Gbit/s, where the kernel cannot tell it.
lab_link_speed: ""
# What a link of "up to" some speed reaches for a while.
lab_burst_speed: ""
# A broker's rack, or a worker's zone, for the bytes between zones.
lab_zone: ""
# Each has a path, type, source and options.
lab_mounts: []
# Loads the SMC modules on brokers and workers, and gives them this UEID.
lab_smc: false
lab_smc_ueid: BROKERLAB
lab_start_seconds: 180

# Empty for the Kafka in the archive. Else a release, 3.3 or later, from archive.apache.org.
kafka_version: ""
kafka_source: >-
  {{ 'https://archive.apache.org/dist/kafka/%s/kafka_2.13-%s.tgz' | format(kafka_version, kafka_version)
     if kafka_version else lab_dir ~ '/packages/brokerlab/runtime/kafka' }}
kafka_checksum: "{{ kafka_source ~ '.sha512' if kafka_version else '' }}"
# How many of the group's hosts run a broker.
kafka_brokers: "{{ groups.brokers | length }}"
# NAME: {source, checksum}. kafka_jvm is one of these names, a Java home on the host, or system.
kafka_jvms: {}
kafka_jvm: system
# NAME: [existing folders], with one log directory in each. kafka_storage is one of these names.
kafka_storages:
  default: ["{{ lab_dir }}/data"]
kafka_storage: "{{ kafka_storages | first }}"
# tcp, smc, smc-r or smc-d. The kernel picks between the last two.
kafka_transport: tcp
kafka_tiered: "{{ store_exists }}"
kafka_heap: 6g
kafka_jvm_flags: [-XX:+UseG1GC, -XX:MaxGCPauseMillis=20, -XX:InitiatingHeapOccupancyPercent=35, -XX:+ExplicitGCInvokesConcurrent]
# Laid over server.properties.
kafka_config: {}
kafka_ports: {client: 9092, controller: 9093, jmx: 9999}

# Empty for a quarter of the host's memory.
worker_heap: ""
worker_ports: {control: 8080, stats: 8081}
monitor_ports: {control: 8090, stats: 8091}

# The minio group's store. Without that group, name a bucket; an empty endpoint is AWS S3, and empty keys its default chain.
store_bucket: "{{ 'brokerlab' if groups.minio | default([]) else '' }}"
store_endpoint: "{{ 'http://%s:%s' | format(lab_addresses[groups.minio[0]], minio_port) if groups.minio | default([]) else '' }}"
store_region: us-east-1
# A secret too: MinIO's releases take writes from whoever knows an access key (CVE-2026-40344, CVE-2026-41145).
store_access_key: "{{ lookup('file', lab_output ~ '/secrets/minio-user') if groups.minio | default([]) else '' }}"
store_secret_key: "{{ lookup('file', lab_output ~ '/secrets/minio') if groups.minio | default([]) else '' }}"

minio_version: RELEASE.2025-09-07T16-13-09Z
minio_source: https://github.com/minio/minio/releases/download/{{ minio_version }}/minio.linux-{{ lab_arch }}.{{ minio_version }}
minio_checksum: "{{ minio_source }}.sha256sum"
# Existing folders, one for each drive, and the same on each host.
minio_folders: ["{{ lab_dir }}/data"]
minio_port: 9000

# Prometheus has no log-in, so both listen on loopback, for an SSH tunnel.
monitoring_listen_address: 127.0.0.1
prometheus_version: 3.5.0
prometheus_source: >-
  https://github.com/prometheus/prometheus/releases/download/v{{ prometheus_version }}/prometheus-{{ prometheus_version }}.linux-{{ lab_arch }}.tar.gz
prometheus_checksum: "{{ prometheus_source | dirname }}/sha256sums.txt"
prometheus_port: 9090
grafana_version: 12.1.0
# Empty for no Grafana.
grafana_source: https://dl.grafana.com/oss/release/grafana-{{ grafana_version }}.linux-{{ lab_arch }}.tar.gz
grafana_checksum: "{{ grafana_source }}.sha256"
grafana_port: 3000
