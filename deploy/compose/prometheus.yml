global:
  scrape_interval: 5s

scrape_configs:
  - job_name: brokerlab
    authorization:
      credentials_file: /run/secrets/metrics-token
    static_configs:
      - targets: [worker-1:8081, worker-2:8081]
