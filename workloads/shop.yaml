# A small web shop, light enough for embedded brokers on two cores. See docs/how-to/traffic.md.
# How many times this traffic can a cluster carry? Add --set scale=search.
name: Shop

scale: 1
testDuration: 30s

streams:
  # Few, precious and slow to handle.
  orders:
    partitionsPerTopic: 6
    producerRate: 50
    arrivals: poisson
    payloadLines: payload/orders.jsonl
    headers: {source: checkout}
    keyDistributor: KEY_ROUND_ROBIN
    driver:
      producerConfig: {acks: all, compression.type: none}
    groups:
      billing: {consumers: 3, processingTime: p50 4ms p99 30ms}
      shipping: {consumers: 2, processingTime: 5ms}
    objectives: [processed.p95Ms < 500]

  # Most of the volume. A few sessions are far busier than the rest, and each promotion brings a rush.
  clicks:
    partitionsPerTopic: 6
    producersPerTopic: 2
    producerRate: 1000
    arrivals: poisson
    bursts: {every: 10s, for: 2s, times: 3}
    payloadFormat: json
    messageSizeDistribution: {300: 9, 1KiB-3KiB: 1}
    headerSizes: {trace-id: 32}
    keyDistributor: ZIPF
    driver:
      producerConfig: {compression.type: lz4, linger.ms: 20}
    groups:
      analytics: {consumers: 2, processingTime: 200us}
      archive: {}
    objectives: [endToEnd.p99Ms < 1000]

  # The latest stock of each product. A tombstone takes one off the shelves.
  stock:
    partitionsPerTopic: 3
    producerRate: 100
    messageSize: 200
    keyDistributor: ZIPF
    keyCount: 2000
    tombstoneRatio: 0.01
    driver:
      topicConfig: {cleanup.policy: compact}
    groups:
      search: {processingTime: exponential 1ms}
