# Producers and consumers at the end of the log, while the brokers upload full segments behind them.
name: Produce and consume

topics: 1
partitionsPerTopic: 3
messageSize: 10KiB
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 10MiB/s
testDuration: 2m
