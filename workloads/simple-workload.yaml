name: 1 topic, 10 partitions, 1 KiB, 10k msg/s

topics: 1
partitionsPerTopic: 10
messageSize: 1024
payloadFile: payload/payload-1Kb.data
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 10000
consumerBacklogSizeGB: 0
testDurationMinutes: 5
