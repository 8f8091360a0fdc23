package io.openmessaging.benchmark.remotestorage;

/** What the plug-in has read from the store since the broker started, as JMX shows it. */
public interface TransferCountsMBean {
    String NAME = "dev.brokerlab:type=S3RemoteStorageManager";

    /** Of segments and indexes, whether Kafka used them or not. */
    long getFetchedBytes();

    /** GET requests that were answered with data. */
    long getFetches();
}
