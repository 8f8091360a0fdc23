// The least that a program can do with franz-go, with the settings that the Java clients get.
//
//	franz-go produce|fill|consume BROKER TOPIC SIZE MESSAGES
//
// fill writes that many messages in full batches. The others run until they are killed: consume reads that many
// again and again, and prints "time, count" as it goes.
package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

const mebibyte = 1 << 20

func main() {
	if len(os.Args) != 6 {
		log.Fatal("usage: franz-go produce|fill|consume BROKER TOPIC SIZE MESSAGES")
	}
	// The heap that the JVMs get. Go's default collects far more often, which costs a quarter more at 100 B.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(1024 * mebibyte)
	broker, topic := kgo.SeedBrokers(os.Args[2]), os.Args[3]
	size, messages := must(strconv.Atoi(os.Args[4])), must(strconv.Atoi(os.Args[5]))
	switch os.Args[1] {
	case "produce":
		produce(size, math.MaxInt, broker, kgo.DefaultProduceTopic(topic), kgo.ProducerLinger(time.Millisecond))
	case "fill":
		produce(size, messages, broker, kgo.DefaultProduceTopic(topic), kgo.ProducerLinger(time.Second))
	case "consume":
		for {
			consume(messages, broker, kgo.ConsumeTopics(topic), kgo.FetchMaxPartitionBytes(mebibyte))
		}
	default:
		log.Fatalf("unknown mode %q", os.Args[1])
	}
}

func produce(size, messages int, options ...kgo.Opt) {
	client := must(kgo.NewClient(append(options, kgo.RequiredAcks(kgo.AllISRAcks()),
		kgo.MaxBufferedRecords(32*mebibyte/size), // As Java's buffer.memory.
		kgo.ProducerBatchMaxBytes(mebibyte), kgo.ProducerBatchCompression(kgo.NoCompression()))...))
	defer client.Close()
	payload := make([]byte, size)
	must(rand.Read(payload))
	outcome := func(_ *kgo.Record, err error) { check(err) }
	for range messages {
		client.Produce(context.Background(), &kgo.Record{Value: payload}, outcome)
	}
	check(client.Flush(context.Background()))
}

func consume(messages int, options ...kgo.Opt) {
	client := must(kgo.NewClient(options...))
	defer client.Close()
	var reported time.Time
	for count := 0; count < messages; {
		fetches := client.PollFetches(context.Background())
		check(fetches.Err())
		count += fetches.NumRecords()
		if now := time.Now(); now.Sub(reported) >= 100*time.Millisecond {
			fmt.Printf("%s, %d\n", now.Format(time.RFC3339Nano), count)
			reported = now
		}
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
