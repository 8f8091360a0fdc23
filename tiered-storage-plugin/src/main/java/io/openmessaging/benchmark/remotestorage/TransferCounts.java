package io.openmessaging.benchmark.remotestorage;

import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.LongAdder;
import javax.management.JMException;
import javax.management.ObjectName;

/** Counts the reads, which Kafka's own metrics understate: they count only what the broker passes on. */
final class TransferCounts implements TransferCountsMBean {
    private final LongAdder bytes = new LongAdder();
    private final LongAdder fetches = new LongAdder();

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
