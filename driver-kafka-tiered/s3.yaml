# An S3-compatible object store, tested directly: tier-fetch, range-read and store-check. See docs/how-to/tiering.md.
name: S3
driverClass: io.openmessaging.benchmark.driver.tiered.harness.S3Driver

# Without accessKey and secretKey, each worker uses its AWS default credential chain.
# For AWS S3, remove the endpoint and name the bucket's region.
store:
  endpoint: http://localhost:9000
  bucket: brokerlab
