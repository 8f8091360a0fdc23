name: 100 topics, 1 partition, 1 KiB, 150k msg/s

topics: 100
partitionsPerTopic: 1
messageSize: 1024
payloadFile: payload/payload-1Kb.data
subscriptionsPerTopic: 3
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 150000
consumerBacklogSizeGB: 0
testDurationMinutes: 240
