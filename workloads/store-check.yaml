# Pass or fail: what tiered storage needs from an object store. For driver-kafka-tiered/s3.yaml.
operation: store-check
