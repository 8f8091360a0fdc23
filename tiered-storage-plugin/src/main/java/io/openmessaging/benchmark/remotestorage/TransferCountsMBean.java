package io.openmessaging.benchmark.remotestorage;

/** What the plug-in has asked of the store since the broker started, as JMX shows it. */
public interface TransferCountsMBean {
    String NAME = "dev.brokerlab:type=S3RemoteStorageManager";

    /** Of segments and indexes, whether Kafka used them or not. */
    long getFetchedBytes();

    /** GET requests that were answered with data. */
    long getFetches();

    /** Of segments and indexes that the store accepted. */
    long getUploadedBytes();

    long getUploadedSegments();

    /** Every PUT and POST that was sent, whatever came of it. */
    long getPutRequests();

    /** Likewise every GET and HEAD. */
    long getGetRequests();
}
