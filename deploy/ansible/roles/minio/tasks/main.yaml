- name: Install MinIO
  ansible.builtin.include_role:
    name: package
  vars:
    package: {name: minio, source: "{{ minio_source }}", checksum: "{{ minio_checksum }}"}

- name: Claim a folder on each drive
  ansible.builtin.import_role:
    name: folders
  vars:
    folders_name: brokerlab-minio
    folders_parents: "{{ minio_folders }}"

- name: Run MinIO
  ansible.builtin.import_role:
    name: service
  vars:
    service:
      name: minio
      address: "{{ lab_listen_address }}"
      port: "{{ minio_port }}"
      packages: [minio]
      script: "{{ lookup('template', 'minio.j2') }}"

# The keys go through standard input, so that no process list shows them. 409 means that the bucket exists.
- name: Make the bucket # noqa: command-instead-of-module (the uri module cannot sign a request)
  ansible.builtin.command:
    cmd: >-
      curl --silent --noproxy * --config - --aws-sigv4 aws:amz:us-east-1:s3 --header x-amz-content-sha256:UNSIGNED-PAYLOAD
      --output /dev/null --write-out %{http_code} --max-time 30 --request PUT {{ store_endpoint }}/{{ store_bucket }}
    stdin: user = {{ (store_access_key ~ ':' ~ store_secret_key) | to_json }}
  register: minio_bucket
  until: minio_bucket.stdout in ['200', '409']
  retries: 30
  delay: 2
  changed_when: minio_bucket.stdout == '200'
  no_log: true
  when: inventory_hostname == groups.minio[0]
