name: 1 topic, 1 partition, 1 KiB, 100k msg/s, 100 GiB backlog

topics: 1
partitionsPerTopic: 1
messageSize: 1024
payloadFile: payload/payload-1Kb.data
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 100000
consumerBacklogSizeGB: 100
testDurationMinutes: 5
