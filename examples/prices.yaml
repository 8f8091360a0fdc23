# An example, with round figures of the size that large clouds list. Copy it, write your own prices, and remove `example`.
example: true
currency: USD

perBrokerHour: 0.20
# Where a cloud charges both the sender and the receiver, add the two.
perGiBCrossZone: 0.02
perGiBMonthDisk: 0.08
perGiBMonthStore: 0.023
perThousandPuts: 0.005
perThousandGets: 0.0004

# As in production, whatever the run's own topics had.
retention: 7d
localRetention: 6h
segmentSize: 1GiB
