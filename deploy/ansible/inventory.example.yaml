# Copy this to inventory.yaml. roles/settings/defaults/main.yaml lists every setting. Any group may be left out.
all:
  vars:
    ansible_user: admin
    lab_link_speed: 25Gbit/s

brokers:
  hosts:
    broker-1: {ansible_host: 192.0.2.11}
    broker-2: {ansible_host: 192.0.2.12}
    broker-3: {ansible_host: 192.0.2.13}
  vars:
    lab_mounts:
      - {path: /mnt/ram, type: tmpfs, source: tmpfs, options: size=16g}
      - {path: /mnt/nfs, type: nfs, source: "192.0.2.41:/kafka", options: "vers=4.1,nconnect=16"}
    kafka_storages:
      disks: [/mnt/disk1, /mnt/disk2]
      ram: [/mnt/ram]
      nfs: [/mnt/nfs]
    kafka_jvms:
      corretto-21: {source: /usr/lib/jvm/java-21-amazon-corretto}

workers:
  hosts:
    client-1: {ansible_host: 192.0.2.21}
    client-2: {ansible_host: 192.0.2.22}

minio:
  hosts:
    store-1: {ansible_host: 192.0.2.31, minio_folders: [/mnt/disk1]}

# Hosts that only get a monitor, such as a file server.
storage:
  hosts:
    nas: {ansible_host: 192.0.2.41}

monitoring:
  hosts:
    dashboards: {ansible_host: 192.0.2.51}
