package io.openmessaging.benchmark.remotestorage;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.server.log.remote.storage.LogSegmentData;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteResourceNotFoundException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** Keeps each segment and each of its indexes as one object, under {@code TOPIC-ID/PARTITION/OFFSET-SEGMENT.KIND}. */
public final class S3RemoteStorageManager implements RemoteStorageManager {
    private static final String LOG = "log";
    /** Kept by Kafka with a segment, so that we never ask for a missing key: without s3:ListBucket, S3 answers 403. */
    private static final byte[] NO_TRANSACTION_INDEX = {0};

    private final TransferCounts traffic = new TransferCounts();
    private volatile @Nullable Bucket bucket;

    @Override
    public void configure(Map<String, ?> settings) {
        bucket = new Bucket(new PluginSettings(settings), traffic);
        traffic.publish();
    }

    @Override
    public Optional<RemoteLogSegmentMetadata.CustomMetadata> copyLogSegmentData(
            RemoteLogSegmentMetadata segment, LogSegmentData files) throws RemoteStorageException {
        Map<String, RequestBody> bodies = new LinkedHashMap<>();
        try {
            bodies.put(LOG, RequestBody.fromFile(files.logSegment()));
            bodies.put(kind(IndexType.OFFSET), RequestBody.fromFile(files.offsetIndex()));
            bodies.put(kind(IndexType.TIMESTAMP), RequestBody.fromFile(files.timeIndex()));
            bodies.put(kind(IndexType.PRODUCER_SNAPSHOT), RequestBody.fromFile(files.producerSnapshotIndex()));
            bodies.put(kind(IndexType.LEADER_EPOCH), RequestBody.fromRemainingByteBuffer(files.leaderEpochIndex()));
            files.transactionIndex()
                    .ifPresent(file -> bodies.put(kind(IndexType.TRANSACTION), RequestBody.fromFile(file)));
            bodies.forEach((kind, body) -> bucket().put(name(segment, kind), body));
            traffic.uploadedSegment();
        } catch (SdkException | UncheckedIOException e) {
            throw new RemoteStorageException("Cannot upload " + name(segment, LOG), e);
        }
        return files.transactionIndex().isPresent()
                ? Optional.empty()
                : Optional.of(new RemoteLogSegmentMetadata.CustomMetadata(NO_TRANSACTION_INDEX.clone()));
    }

    @Override
    public InputStream fetchLogSegment(RemoteLogSegmentMetadata segment, int first) {
        return fetchLogSegment(segment, first, Integer.MAX_VALUE);
    }

    /** The last position is inclusive. */
    @Override
    public InputStream fetchLogSegment(RemoteLogSegmentMetadata segment, int first, int last) {
        return bucket().read(name(segment, LOG), first, Math.min(last + 1L, segment.segmentSizeInBytes()));
    }

    @Override
    public InputStream fetchIndex(RemoteLogSegmentMetadata segment, IndexType type) throws RemoteStorageException {
        String name = name(segment, kind(type));
        if (type == IndexType.TRANSACTION
                && segment.customMetadata()
                        .filter(noted -> Arrays.equals(noted.value(), NO_TRANSACTION_INDEX))
                        .isPresent()) {
            // Kafka expects this of a segment without aborted transactions.
            throw new RemoteResourceNotFoundException(name + " was never written");
        }
        try {
            return new ByteArrayInputStream(bucket().get(name));
        } catch (NoSuchKeyException e) {
            throw new RemoteResourceNotFoundException(name + " is not in the store", e);
        } catch (SdkException e) {
            throw new RemoteStorageException("Cannot read " + name, e);
        }
    }

    /** One request an object: old and new stores disagree on the checksum of a batch delete. */
    @Override
    public void deleteLogSegmentData(RemoteLogSegmentMetadata segment) throws RemoteStorageException {
        try {
            bucket().delete(name(segment, LOG));
            for (IndexType type : IndexType.values()) {
                bucket().delete(name(segment, kind(type)));
            }
        } catch (SdkException e) {
            throw new RemoteStorageException("Cannot delete " + name(segment, LOG), e);
        }
    }

    @Override
    public void close() {
        Bucket open = bucket;
        if (open != null) {
            traffic.withdraw();
            open.close();
        }
    }

    private static String kind(IndexType type) {
        return type.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String name(RemoteLogSegmentMetadata segment, String kind) {
        TopicIdPartition partition = segment.topicIdPartition();
        return String.format(
                Locale.ROOT,
                "%s-%s/%d/%020d-%s.%s",
                partition.topic(),
                partition.topicId(),
                partition.partition(),
                segment.startOffset(),
                segment.remoteLogSegmentId().id(),
                kind);
    }

    private Bucket bucket() {
        return Objects.requireNonNull(bucket, "The plug-in is not configured");
    }
}
