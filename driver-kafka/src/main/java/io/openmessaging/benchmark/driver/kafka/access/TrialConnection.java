package io.openmessaging.benchmark.driver.kafka.access;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.cluster.NetworkClients;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.ClientRequest;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.utils.Time;

/** One user's connection to one broker, over which permissions are tried. Belongs to one thread. */
final class TrialConnection implements AutoCloseable {
    private static final int POLL_MILLIS = 20;

    private final Node broker;
    private final Metrics metrics = new Metrics();
    private final NetworkClient client;

    private TrialConnection(AdminClientConfig config, Node broker) {
        this.broker = broker;
        client = NetworkClients.create(config, metrics, "preflight");
    }

    static TrialConnection to(Node broker, Map<String, String> properties) {
        return KafkaClients.create(
                "connection", properties, config -> new TrialConnection(new AdminClientConfig(config), broker));
    }

    /** Leaves out the needs that had no answer in time. */
    Map<Need, TrialOutcome> tryAll(List<Need> needs, Deadline deadline) {
        Map<Need, TrialOutcome> outcomes = new HashMap<>();
        Deque<Need> unsent = new ArrayDeque<>(needs);
        Map<Integer, Need> sent = new HashMap<>();
        while ((!unsent.isEmpty() || !sent.isEmpty())
                && deadline.millisLeft() > 1
                && client.authenticationException(broker) == null) {
            while (!unsent.isEmpty() && client.ready(broker, Time.SYSTEM.milliseconds())) {
                long now = Time.SYSTEM.milliseconds();
                ClientRequest request = client.newClientRequest(
                        broker.idString(), TrialRequests.of(unsent.element(), broker), now, true);
                sent.put(request.correlationId(), unsent.remove());
                client.send(request, now);
            }
            boolean blamed = false;
            for (ClientResponse reply : client.poll(POLL_MILLIS, Time.SYSTEM.milliseconds())) {
                Need need =
                        Objects.requireNonNull(sent.remove(reply.requestHeader().correlationId()));
                if (reply.wasDisconnected() && blamed) {
                    // A server may hang up over a request that it does not like. Those behind it get another turn.
                    unsent.add(need);
                } else {
                    blamed |= reply.wasDisconnected();
                    outcomes.put(
                            need,
                            reply.hasResponse()
                                    ? TrialOutcome.of(
                                            reply.responseBody().errorCounts().keySet())
                                    : TrialOutcome.UNTOLD);
                }
            }
        }
        return outcomes;
    }

    @Override
    public void close() {
        client.close();
        metrics.close();
    }
}
