package io.openmessaging.benchmark.remotestorage;

import java.io.IOException;
import java.io.InputStream;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** The objects below the plug-in's prefix. */
final class Bucket implements AutoCloseable {
    private static final int PARTIAL_CONTENT = 206;

    private final S3Client client;
    private final String bucket;
    private final String prefix;
    private final int chunkBytes;
    private final TransferCounts traffic;

    Bucket(PluginSettings settings, TransferCounts traffic) {
        this.bucket = settings.bucket();
        this.prefix = settings.prefix();
        this.chunkBytes = settings.chunkBytes();
        this.traffic = traffic;
        this.client = settings.openClient(traffic);
    }

    /** In one request: a segment is under 2 GiB, and a broker that dies leaves no unfinished upload to pay for. */
    void put(String name, RequestBody body) {
        client.putObject(put -> put.bucket(bucket).key(prefix + name), body);
        traffic.uploaded(body.optionalContentLength().orElseThrow());
    }

    byte[] get(String name) {
        byte[] bytes = client.getObjectAsBytes(get -> get.bucket(bucket).key(prefix + name))
                .asByteArrayUnsafe();
        traffic.fetched(bytes.length);
        return bytes;
    }

    /** The end is exclusive. Nothing is asked of the store until the stream is read. */
    InputStream read(String name, long first, long end) {
        return new ChunkedStream(first, end, chunkBytes, (from, last) -> range(name, from, last));
    }

    private InputStream range(String name, long first, long last) throws IOException {
        String range = first + "-" + last;
        try {
            ResponseInputStream<GetObjectResponse> body = client.getObject(
                    get -> get.bucket(bucket).key(prefix + name).range("bytes=" + range));
            int status = body.response().sdkHttpResponse().statusCode();
            String served = body.response().contentRange();
            // The SDK takes a whole object for an answer, and Kafka would read it as records from this position.
            if (status != PARTIAL_CONTENT || served == null || !served.startsWith("bytes " + range + "/")) {
                body.abort();
                throw new IOException("The store answered the range " + range + " of " + name + " with status " + status
                        + " and Content-Range " + served);
            }
            // All of it will arrive, since closing reads the rest in order to keep the connection.
            traffic.fetched(last - first + 1);
            return body;
        } catch (SdkException e) {
            throw new IOException("Cannot read the range " + range + " of " + name, e);
        }
    }

    void delete(String name) {
        try {
            client.deleteObject(delete -> delete.bucket(bucket).key(prefix + name));
        } catch (NoSuchKeyException ignored) {
            // Most segments have no transaction index, and Google Cloud Storage says so where S3 answers 204.
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
