# A first run: short, and light enough for three flushing brokers that share a small machine with the clients.
name: Quickstart

topics: 1
partitionsPerTopic: 3
messageSize: 1024
payloadFile: payload/payload-1Kb.data
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 1200
testDuration: 10s
