# Sustained range GETs, while other segments are uploaded and deleted. For driver-kafka-tiered/s3.yaml.
# Add a rate for an open loop. First and repeated reads are reported apart, since a repeat may only measure a cache.
operation: range-read
testDuration: 1m
concurrency: 8
segments: 20
segmentSize: 100MiB
rangeSize: 4MiB
uploadInterval: 5s
