# A whole lab on one machine. docs/how-to/deploy.md has the commands. Only Grafana and Prometheus are published, on loopback.
name: brokerlab

x-brokerlab: &brokerlab
  image: brokerlab
  pull_policy: never
  environment:
    BENCHMARK_WORKER_TOKEN: ${BENCHMARK_WORKER_TOKEN:?make one with openssl rand -hex 32}
    BENCHMARK_METRICS_TOKEN: ${BENCHMARK_METRICS_TOKEN:?make another with openssl rand -hex 32}
    # A secret too: MinIO's releases take writes from whoever knows an access key (CVE-2026-40344, CVE-2026-41145).
    AWS_ACCESS_KEY_ID: ${LAB_ACCESS_KEY:?make one with openssl rand -hex 10}
    AWS_SECRET_ACCESS_KEY: ${LAB_PASSWORD:?make one with openssl rand -hex 32}
    AWS_EC2_METADATA_DISABLED: "true"
    BENCHMARK_FINGERPRINT_KEY: ${BENCHMARK_FINGERPRINT_KEY:-}

x-worker: &worker
  <<: *brokerlab
  command: [benchmark-worker]
  healthcheck:
    test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/8080"]
    interval: 2s
    retries: 30

services:
  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_JMX_PORT: 9999
      KAFKA_JMX_HOSTNAME: kafka
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9092"]
      interval: 2s
      retries: 60

  minio:
    # MinIO has been withdrawing its images, so only runs with a store depend on this one.
    profiles: [store]
    image: ${MINIO_IMAGE:-quay.io/minio/minio:RELEASE.2025-04-22T22-12-26Z}
    # A folder in the data directory is a bucket.
    entrypoint: [sh, -c, mkdir -p /data/brokerlab && exec minio server /data]
    environment:
      MINIO_ROOT_USER: ${LAB_ACCESS_KEY}
      MINIO_ROOT_PASSWORD: ${LAB_PASSWORD}
      MINIO_UPDATE: "off"

  worker-1:
    <<: *worker
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile

  worker-2: *worker

  benchmark:
    <<: *brokerlab
    profiles: [run]
    entrypoint: [benchmark]
    working_dir: /results
    volumes:
      - results:/results
      # Keeps the fingerprint key that the first run makes, unless one is given.
      - home:/work
      - ./workers.yaml:/results/workers.yaml:ro
    depends_on:
      kafka: {condition: service_healthy}
      worker-1: {condition: service_healthy}
      worker-2: {condition: service_healthy}

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    secrets: [metrics-token]
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro

  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_ADMIN_PASSWORD: ${LAB_PASSWORD}
      PROMETHEUS_URL: http://prometheus:9090
      BROKERLAB_DASHBOARDS: /var/lib/brokerlab/dashboards
    volumes:
      - ../grafana/datasource.yaml:/etc/grafana/provisioning/datasources/brokerlab.yaml:ro
      - ../grafana/provider.yaml:/etc/grafana/provisioning/dashboards/brokerlab.yaml:ro
      - ../grafana/brokerlab.json:/var/lib/brokerlab/dashboards/brokerlab.json:ro

secrets:
  metrics-token:
    environment: BENCHMARK_METRICS_TOKEN

volumes:
  results:
  home:
