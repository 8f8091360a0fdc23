# Kills the broker that leads the most partitions, and restarts it 15 s later. Needs --embedded.
name: Broker kill

topics: 1
partitionsPerTopic: 6
messageSize: 1024
keyDistributor: KEY_ROUND_ROBIN
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 1000
testDuration: 45s

faults:
  - type: broker-kill
    at: 10s
    for: 15s
