// The least that a program can do with librdkafka. ClientJob.java says what the environment and the input mean.
#include <librdkafka/rdkafka.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
  MILLI = 1000000,
  PARTITIONS = 4,
  // Flat out, the clock is read once for so many messages.
  STRIDE = 64
};

// A file of items that all have one length, taken in turn.
struct items {
  char *bytes;
  size_t length, step, next;
};

static struct items payloads, keys;
static rd_kafka_t *producer;
static rd_kafka_topic_t *written;
static long sent;
static atomic_long received;

static void require(int holds, const char *otherwise) {
  if (!holds) {
    fprintf(stderr, "%s\n", otherwise);
    _exit(1);
  }
}

static void check(rd_kafka_resp_err_t error) {
  if (error) require(0, rd_kafka_err2str(error));
}

static const char *text(const char *name) {
  require(getenv(name) != NULL, name);
  return getenv(name);
}

static long number(const char *name) { return atol(text(name)); }

static long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000 * MILLI + time.tv_nsec;
}

static void sleep_until(long nanos) {
  struct timespec time = {nanos / (1000 * MILLI), nanos % (1000 * MILLI)};
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}

static struct items read_items(const char *path) {
  FILE *file = fopen(path, "rb");
  require(file && !fseek(file, 0, SEEK_END), path);
  struct items items = {.length = (size_t)ftell(file)};
  rewind(file);
  items.bytes = calloc(items.length + 1, 1);
  require(items.bytes && fread(items.bytes, 1, items.length, file) == items.length, path);
  fclose(file);
  return items;
}

static char *take(struct items *items) {
  char *item = items->bytes + items->next;
  items->next = items->next + items->step == items->length ? 0 : items->next + items->step;
  return item;
}

static void set(rd_kafka_conf_t *config, const char *name, const char *value) {
  char error[512];
  require(rd_kafka_conf_set(config, name, value, error, sizeof error) == RD_KAFKA_CONF_OK, error);
}

static rd_kafka_t *open_client(rd_kafka_type_t type, rd_kafka_conf_t *config) {
  set(config, "bootstrap.servers", text("COST_BROKER"));
  set(config, "socket.nagle.disable", "true");
  if (*text("COST_AUTHORITY")) {
    set(config, "security.protocol", "ssl");
    set(config, "ssl.ca.location", text("COST_AUTHORITY"));
  }
  char error[512];
  rd_kafka_t *client = rd_kafka_new(type, config, error, sizeof error);
  require(client != NULL, error);
  return client;
}

static void on_failure(rd_kafka_t *client, const rd_kafka_message_t *message, void *unused) {
  (void)client, (void)unused;
  check(message->err);
}

static void open_producer(int copies) {
  payloads = read_items(text("COST_PAYLOADS"));
  payloads.step = (size_t)number("COST_SIZE");
  if (*text("COST_KEYS")) {
    keys = read_items(text("COST_KEYS"));
    keys.step = strcspn(keys.bytes, "\n") + 1;
  }
  rd_kafka_conf_t *config = rd_kafka_conf_new();
  set(config, "acks", "all");
  set(config, "enable.idempotence", "true");
  set(config, "linger.ms", text("COST_LINGER_MS"));
  set(config, "batch.size", text("COST_BATCH_BYTES"));
  set(config, "batch.num.messages", "1000000");
  set(config, "message.max.bytes", "2097152");
  // By default, payloads of up to 64 KiB are copied into their request.
  if (!copies) set(config, "message.copy.max.bytes", "0");
  set(config, "compression.type", text("COST_CODEC"));
  set(config, "partitioner", "murmur2_random");
  // As Java's buffer.memory.
  set(config, "queue.buffering.max.kbytes", "32768");
  set(config, "queue.buffering.max.messages", "1000000");
  // Successes then make no trip to our thread.
  set(config, "delivery.report.only.error", "true");
  rd_kafka_conf_set_dr_msg_cb(config, on_failure);
  producer = open_client(RD_KAFKA_PRODUCER, config);
  written = rd_kafka_topic_new(producer, text("COST_TOPIC"), NULL);
}

// No payload is copied into the queue. When the queue is full, sleeping is cheaper than blocking, which wakes for each message.
static void send_some(long count) {
  for (long i = 0; i < count; i++) {
    char *payload = take(&payloads);
    char *key = keys.bytes ? take(&keys) : NULL;
    while (rd_kafka_produce(written, RD_KAFKA_PARTITION_UA, 0, payload, payloads.step, key, key ? keys.step - 1 : 0, NULL)) {
      if (rd_kafka_last_error() != RD_KAFKA_RESP_ERR__QUEUE_FULL) check(rd_kafka_last_error());
      rd_kafka_poll(producer, 2);
    }
  }
  sent += count;
}

// At a fixed rate it wakes once a millisecond, which is the cheapest way to keep one.
static long send_for(long millis) {
  long start = now(), rate = number("COST_RATE");
  for (long tick = 1; rate ? tick <= millis : now() - start < millis * MILLI; tick++) {
    if (rate) sleep_until(start + tick * MILLI);
    send_some(rate ? rate / 1000 : STRIDE);
  }
  // A flush would go on waiting for delivery reports, of which there are none.
  while (rd_kafka_outq_len(producer) > 0) rd_kafka_flush(producer, 5);
  return sent;
}

static void on_message(rd_kafka_message_t *message, void *count) {
  check(message->err);
  atomic_store_explicit(&received, ++*(long *)count, memory_order_relaxed);
}

// The callback is the quickest of the library's ways to consume.
static void *consume(void *unused) {
  rd_kafka_conf_t *config = rd_kafka_conf_new();
  set(config, "check.crcs", "true");
  set(config, "max.partition.fetch.bytes", "1048576");
  set(config, "enable.auto.offset.store", "false");
#if RD_KAFKA_VERSION >= 0x02020000
  // Otherwise it fetches nothing for a second whenever its queue has been full.
  set(config, "fetch.queue.backoff.ms", "5");
#endif
  rd_kafka_t *consumer = open_client(RD_KAFKA_CONSUMER, config);
  rd_kafka_topic_t *topic = rd_kafka_topic_new(consumer, text("COST_TOPIC"), NULL);
  rd_kafka_queue_t *queue = rd_kafka_queue_new(consumer);
  for (int partition = 0; partition < PARTITIONS; partition++) {
    if (rd_kafka_consume_start_queue(topic, partition, RD_KAFKA_OFFSET_BEGINNING, queue)) check(rd_kafka_last_error());
  }
  for (long count = 0; rd_kafka_consume_callback_queue(queue, 100, on_message, &count) >= 0;) {
  }
  check(rd_kafka_last_error());
  return unused;
}

int main(int count_of_arguments, char **arguments) {
#ifdef __GLIBC__
  // Freed buffers stay in the process, as in the others' heaps, so that no request pays for new pages.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
  setvbuf(stdout, NULL, _IOLBF, 0);
  long reads = number("COST_READS");
  pthread_t reader;
  if (number("COST_SENDS")) open_producer(strcmp(arguments[count_of_arguments - 1], "librdkafka-no-copy") != 0);
  if (reads) require(!pthread_create(&reader, NULL, consume, NULL), "cannot start the consumer");
  printf("librdkafka %s\n", rd_kafka_version_str());
  for (long count; scanf("%ld", &count) == 1;) {
    if (producer) count = send_for(count);
    while (reads && received < count) sleep_until(now() + 5 * MILLI);
    printf("%ld\n", reads ? received : count);
  }
  _exit(0);
}
