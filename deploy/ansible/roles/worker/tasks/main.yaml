- name: Run the {{ worker_name }}
  ansible.builtin.import_role:
    name: service
  vars:
    service:
      name: "{{ worker_name }}"
      address: "{{ lab_listen_address }}"
      port: "{{ worker_ports.control }}"
      packages: [brokerlab]
      script: |
        {{ store_exports if worker_name == 'worker' else '' }}
        export BENCHMARK_WORKER_TOKEN={{ lab_token | quote }} BENCHMARK_METRICS_TOKEN={{ lab_metrics_token | quote }}
        export HEAP_OPTS={{ ('-Xmx' ~ worker_heap if worker_heap else '') | quote }}
        exec "$packages/brokerlab/bin/benchmark-worker" --bind {{ lab_listen_address | quote }} \
          --port {{ worker_ports.control | int }} --stats-port {{ worker_ports.stats | int }}
