# TOCC-style tier fetch: build a segment, upload it, and time the fetch of a range. One run for each record size.
# Uploads about 30 GiB in all. For driver-kafka-tiered/s3.yaml.
operation: tier-fetch
iterations: 60
recordSize: [500, 50000, 500000, 1000000, 2000000]
segmentSize: 100MiB
rangeSize: 10MiB
chunkSize: 2MiB
