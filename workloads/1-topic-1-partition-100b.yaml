name: 1 topic, 1 partition, 100 B, 50k msg/s

topics: 1
partitionsPerTopic: 1
messageSize: 100
payloadFile: payload/payload-100b.data
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 50000
consumerBacklogSizeGB: 0
testDurationMinutes: 15
