name: 1,000 messages a second
topics: 1
partitionsPerTopic: 1
messageSize: 1024
producersPerTopic: 1
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producerRate: 1000
warmupDuration: 1s
testDuration: 3s
