- name: Install Prometheus
  ansible.builtin.include_role:
    name: package
  vars:
    package: {name: prometheus, source: "{{ prometheus_source }}", checksum: "{{ prometheus_checksum }}"}

- name: Run Prometheus
  ansible.builtin.import_role:
    name: service
  vars:
    service:
      name: prometheus
      address: "{{ monitoring_listen_address }}"
      port: "{{ prometheus_port }}"
      packages: [prometheus]
      files:
        prometheus.yml: "{{ lookup('template', 'prometheus.yml.j2') }}"
        token: "{{ lab_metrics_token }}"
      script: |
        PATH=$packages/prometheus:$packages/prometheus/bin:$PATH
        exec prometheus --config.file "$files/prometheus.yml" --web.listen-address {{ monitoring_listen_address | quote }}:{{ prometheus_port | int }}

- name: Start Grafana
  when: grafana_source | length > 0
  block:
    - name: Install Grafana
      ansible.builtin.include_role:
        name: package
      vars:
        package: {name: grafana, source: "{{ grafana_source }}", checksum: "{{ grafana_checksum }}"}

    - name: Run Grafana
      ansible.builtin.import_role:
        name: service
      vars:
        service:
          name: grafana
          address: "{{ monitoring_listen_address }}"
          port: "{{ grafana_port }}"
          packages: [grafana]
          files:
            datasource.yaml: "{{ lookup('file', playbook_dir ~ '/../grafana/datasource.yaml') }}"
            provider.yaml: "{{ lookup('file', playbook_dir ~ '/../grafana/provider.yaml') }}"
            brokerlab.json: "{{ lookup('file', playbook_dir ~ '/../grafana/brokerlab.json') | string }}"
          script: "{{ lookup('template', 'grafana.j2') }}"
