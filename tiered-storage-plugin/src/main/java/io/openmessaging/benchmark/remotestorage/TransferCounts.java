package io.openmessaging.benchmark.remotestorage;

import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.LongAdder;
import javax.management.JMException;
import javax.management.ObjectName;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** Counts what Kafka's own metrics leave out: requests, indexes, and reads that the broker does not pass on. */
final class TransferCounts implements TransferCountsMBean, ExecutionInterceptor {
    private final LongAdder bytes = new LongAdder();
    private final LongAdder fetches = new LongAdder();
    private final LongAdder uploadedBytes = new LongAdder();
    private final LongAdder segments = new LongAdder();
    private final LongAdder puts = new LongAdder();
    private final LongAdder gets = new LongAdder();

    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes call) {
        switch (context.httpRequest().method()) {
            case PUT, POST -> puts.increment();
            case GET, HEAD -> gets.increment();
            default -> {}
        }
    }

    void uploaded(long count) {
        uploadedBytes.add(count);
    }

    void uploadedSegment() {
        segments.increment();
    }

    void fetched(long count) {
        bytes.add(count);
        fetches.increment();
    }

    @Override
    public long getFetchedBytes() {
        return bytes.sum();
    }

    @Override
    public long getFetches() {
        return fetches.sum();
    }

    @Override
    public long getUploadedBytes() {
        return uploadedBytes.sum();
    }

    @Override
    public long getUploadedSegments() {
        return segments.sum();
    }

    @Override
    public long getPutRequests() {
        return puts.sum();
    }

    @Override
    public long getGetRequests() {
        return gets.sum();
    }

    void publish() {
        try {
            ManagementFactory.getPlatformMBeanServer().registerMBean(this, new ObjectName(NAME));
        } catch (JMException e) {
            System.getLogger(NAME).log(System.Logger.Level.WARNING, "Reads will not show in JMX", e);
        }
    }

    void withdraw() {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(new ObjectName(NAME));
        } catch (JMException e) {
            System.getLogger(NAME).log(System.Logger.Level.DEBUG, "The bean was not registered", e);
        }
    }
}
