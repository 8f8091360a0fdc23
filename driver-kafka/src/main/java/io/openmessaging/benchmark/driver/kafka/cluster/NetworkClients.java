package io.openmessaging.benchmark.driver.kafka.cluster;

import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.BootstrapConfiguration;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.MetadataRecoveryStrategy;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;

/** Kafka's network layer alone, for requests that its clients cannot make. It does TLS, SASL and versions. */
public final class NetworkClients {
    private static final int IN_FLIGHT = 50;
    private static final int NEVER = Integer.MAX_VALUE;

    private NetworkClients() {}

    /**
     * It asks for no metadata and has no time-outs of its own. The caller closes it and the metrics.
     *
     * @param purpose the client id, unless the properties have one
     */
    public static NetworkClient create(AdminClientConfig config, Metrics metrics, String purpose) {
        LogContext log = new LogContext("[" + purpose + "] ");
        String clientId = config.getString("client.id");
        return new NetworkClient(
                new Selector(
                        NEVER,
                        metrics,
                        Time.SYSTEM,
                        purpose,
                        ClientUtils.createChannelBuilder(config, Time.SYSTEM, log),
                        log),
                new ManualMetadataUpdater(),
                clientId.isEmpty() ? purpose : clientId,
                IN_FLIGHT,
                config.getLong("reconnect.backoff.ms"),
                config.getLong("reconnect.backoff.max.ms"),
                config.getInt("send.buffer.bytes"),
                config.getInt("receive.buffer.bytes"),
                NEVER,
                config.getLong("socket.connection.setup.timeout.ms"),
                config.getLong("socket.connection.setup.timeout.max.ms"),
                Time.SYSTEM,
                true,
                new ApiVersions(),
                log,
                MetadataRecoveryStrategy.NONE,
                BootstrapConfiguration.DISABLED,
                false);
    }
}
