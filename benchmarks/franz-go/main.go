// The least that a program can do with franz-go. ClientJob.java says what the environment and the input mean.
package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	mebibyte = 1 << 20
	// Flat out, the clock is read once for so many messages.
	stride = 64
)

func main() {
	if !slices.Contains(os.Args[1:], "franz-go-small-heap") {
		// The heap that the JVMs get. Go's default collects far more often, which costs a quarter more at 100 B.
		debug.SetGCPercent(-1)
		debug.SetMemoryLimit(1024 * mebibyte)
		touchHeap()
	}
	var sender *producer
	if number("SENDS") == 1 {
		sender = newProducer()
	}
	reads := number("READS") == 1
	var received atomic.Int64
	if reads {
		go consume(&received)
	}
	fmt.Println("franz-go", version())
	for turns := bufio.NewScanner(os.Stdin); turns.Scan(); {
		count := must(strconv.ParseInt(turns.Text(), 10, 64))
		if sender != nil {
			count = sender.sendFor(time.Duration(count) * time.Millisecond)
		}
		if reads {
			for received.Load() < count {
				time.Sleep(5 * time.Millisecond)
			}
			count = received.Load()
		}
		fmt.Println(count)
	}
}

// As the JVMs do, so that no turn pays for a page's first use.
func touchHeap() {
	heap := make([]byte, 900*mebibyte)
	for at := 0; at < len(heap); at += os.Getpagesize() {
		heap[at] = 1
	}
	runtime.GC()
}

func connect(options ...kgo.Opt) *kgo.Client {
	options = append(options, kgo.SeedBrokers(text("BROKER")))
	if file := text("AUTHORITY"); file != "" {
		trusted := x509.NewCertPool()
		trusted.AppendCertsFromPEM(must(os.ReadFile(file)))
		options = append(options, kgo.DialTLSConfig(&tls.Config{RootCAs: trusted}))
	}
	return must(kgo.NewClient(options...))
}

type producer struct {
	client         *kgo.Client
	payloads, keys [][]byte
	// Records are used again, as in the library's own benchmark.
	records              sync.Pool
	outcome              func(*kgo.Record, error)
	mostBuffered, sent   int64
	nextPayload, nextKey int
}

// Idempotence is the client's default.
func newProducer() *producer {
	codec := kgo.NoCompression()
	if text("CODEC") == "lz4" {
		codec = kgo.Lz4Compression()
	}
	p := &producer{
		payloads:     slices.Collect(slices.Chunk(must(os.ReadFile(text("PAYLOADS"))), number("SIZE"))),
		keys:         [][]byte{nil},
		records:      sync.Pool{New: func() any { return new(kgo.Record) }},
		mostBuffered: int64(32 * mebibyte / number("SIZE")), // As Java's buffer.memory.
	}
	if file := text("KEYS"); file != "" {
		p.keys = bytes.Fields(must(os.ReadFile(file)))
	}
	p.outcome = func(record *kgo.Record, err error) {
		check(err)
		p.records.Put(record)
	}
	p.client = connect(
		kgo.DefaultProduceTopic(text("TOPIC")),
		kgo.RequiredAcks(kgo.AllISRAcks()),
		kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil)),
		kgo.ProducerLinger(time.Duration(number("LINGER_MS"))*time.Millisecond),
		kgo.ProducerBatchMaxBytes(int32(number("BATCH_BYTES"))),
		kgo.ProducerBatchCompression(codec),
		kgo.MaxBufferedRecords(int(2*p.mostBuffered)))
	return p
}

// At a fixed rate it wakes once a millisecond, which is the cheapest way to keep one.
func (p *producer) sendFor(length time.Duration) int64 {
	start := time.Now()
	if rate := number("RATE"); rate > 0 {
		for due := time.Millisecond; due <= length; due += time.Millisecond {
			time.Sleep(due - time.Since(start))
			p.send(rate / 1000)
		}
	} else {
		for time.Since(start) < length {
			// Sleeping here is far cheaper than blocking in Produce, which wakes for each record.
			if p.client.BufferedProduceRecords() >= p.mostBuffered {
				time.Sleep(2 * time.Millisecond)
			} else {
				p.send(stride)
			}
		}
	}
	check(p.client.Flush(context.Background()))
	return p.sent
}

func (p *producer) send(count int) {
	for range count {
		record := p.records.Get().(*kgo.Record)
		*record = kgo.Record{Key: p.keys[p.nextKey], Value: p.payloads[p.nextPayload]}
		p.client.Produce(context.Background(), record, p.outcome)
		if p.nextKey++; p.nextKey == len(p.keys) {
			p.nextKey = 0
		}
		if p.nextPayload++; p.nextPayload == len(p.payloads) {
			p.nextPayload = 0
		}
	}
	p.sent += int64(count)
}

// The client verifies checksums by default.
func consume(received *atomic.Int64) {
	client := connect(kgo.ConsumeTopics(text("TOPIC")), kgo.FetchMaxPartitionBytes(mebibyte), kgo.WithPools(new(fetchPools)))
	for {
		fetches := client.PollFetches(context.Background())
		check(fetches.Err())
		received.Add(int64(fetches.NumRecords()))
		fetches.EachRecord((*kgo.Record).Recycle)
	}
}

// fetchPools lets the client use its slices of records and of decompressed bytes again.
type fetchPools struct{ records, bytes sync.Pool }

func (p *fetchPools) GetRecords(count int) []kgo.Record { return take[kgo.Record](&p.records, count) }
func (p *fetchPools) PutRecords(records []kgo.Record)   { p.records.Put(&records) }
func (p *fetchPools) PutDecompressBytes(bytes []byte)   { p.bytes.Put(&bytes) }

func (p *fetchPools) GetDecompressBytes([]byte, kgo.CompressionCodecType) []byte {
	return take[byte](&p.bytes, mebibyte)
}

func take[T any](pool *sync.Pool, capacity int) []T {
	if slice, found := pool.Get().(*[]T); found && cap(*slice) >= capacity {
		return (*slice)[:0]
	}
	return make([]T, 0, capacity)
}

func version() string {
	build, _ := debug.ReadBuildInfo()
	at := slices.IndexFunc(build.Deps, func(module *debug.Module) bool { return module.Path == "github.com/twmb/franz-go" })
	return build.Deps[at].Version
}

func text(name string) string { return os.Getenv("COST_" + name) }
func number(name string) int  { return must(strconv.Atoi(text(name))) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
