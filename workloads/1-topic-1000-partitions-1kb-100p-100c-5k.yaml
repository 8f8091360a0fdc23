# Many clients that each send little. It fits a 2 GiB heap: see "Memory" in docs/method/clients.md.
name: 1 topic, 1000 partitions, 1 KiB, 100 producers, 100 consumers, 5k msg/s

topics: 1
partitionsPerTopic: 1000
messageSize: 1024
subscriptionsPerTopic: 1
consumerPerSubscription: 100
producersPerTopic: 100
producerRate: 5000
testDurationMinutes: 5
