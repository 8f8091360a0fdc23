# For .ci/ansible. MinIO is real; other distributions are made-up facts and programs.
- name: Start MinIO on four folders of one disk
  hosts: minio
  gather_facts: false
  roles: [settings, secrets, host, minio, coordinator]
  vars:
    files: "{{ playbook_dir }}/../deploy/ansible/roles"
  tasks:
    - name: Ask for the bucket again, and with a wrong secret
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", "{{ files }}/minio/files/make-bucket", "{{ store_endpoint }}", brokerlab, /dev/stdin]
        stdin: "{{ store_access_key }}\n{{ item }}"
      loop: ["{{ store_secret_key }}", wrong]
      register: again
      failed_when: false
      no_log: true

    - name: Check MinIO, and the list of hosts
      ansible.builtin.assert:
        that:
          - minio_bucket is changed
          - again.results[0].rc == 0 and again.results[0].stdout == ''
          - again.results[1].rc == 1 and 'SignatureDoesNotMatch' in again.results[1].stderr
          - store_access_key | length >= 20
          - log | length > 0 and store_secret_key not in log and store_access_key not in log
          - monitor.linkSpeed == '8400Mbit/s' and monitor.burstSpeed == '25Gbit/s'
          - listed.workers[0].zone == 'west-b'
      vars:
        log: "{{ lookup('file', lab_dir ~ '/services/minio/work/output.log') }}"
        listed: "{{ lookup('file', lab_output ~ '/workers.yaml') | from_yaml }}"
        monitor: "{{ listed.monitors[0] }}"

    - name: Check each distribution's Java
      ansible.builtin.assert:
        that: lab_family_packages.RedHat[0] == item.java
        quiet: true
      vars:
        lab_release: "{{ item.name }}-{{ item.version }}"
      loop:
        - {name: Amazon, version: 2023, java: java-17-amazon-corretto-headless}
        - {name: RedHat, version: 8, java: java-17-openjdk-headless}

    - name: Check that a host with dnf gets a Python only when its own is old
      ansible.builtin.shell:
        executable: bash
        chdir: "{{ scratch }}"
        cmd: |
          set -e
          mkdir fake
          ln -s /bin/echo fake/dnf
          ln -s /bin/false fake/python3
          [[ $(PATH=fake {{ files }}/host/files/ensure-python 2>&1) == install*python3.12*installed ]]
          ln -s /bin/true fake/python3.12
          [[ -z $(PATH=fake {{ files }}/host/files/ensure-python 2>&1) ]]

    - name: Check that needrestart's rule spares our units and no others
      ansible.builtin.command:
        argv:
          - perl
          - -e
          - do shift; ($rule, $restarts) = %{$nrconf{override_rc}}; exit(!("brokerlab-kafka.service" =~ $rule) || "ssh.service" =~ $rule || $restarts)
          - "{{ files }}/host/files/brokerlab.conf"
