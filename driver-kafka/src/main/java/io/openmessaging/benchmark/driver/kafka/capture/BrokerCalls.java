package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.cluster.NetworkClients;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.ClientRequest;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.utils.Time;

/** Sends single requests to chosen brokers. Nothing is tried again, so a topic that is gone holds up no other. */
final class BrokerCalls implements AutoCloseable {
    private static final int POLL_MILLIS = 20;

    private final Metrics metrics = new Metrics();
    private final NetworkClient client;

    BrokerCalls(Map<String, String> properties) {
        client = KafkaClients.create(
                "connection",
                properties,
                config -> NetworkClients.create(new AdminClientConfig(config), metrics, "brokerlab-capture"));
    }

    /** Asks all at once, and leaves out the brokers that could not be reached or did not answer in time. */
    Map<Node, AbstractResponse> ask(Map<Node, ? extends AbstractRequest.Builder<?>> requests, Deadline deadline)
            throws InterruptedException {
        Map<Node, AbstractResponse> answers = new HashMap<>();
        Set<Node> unsent = new HashSet<>(requests.keySet());
        Map<Integer, Node> sent = new HashMap<>();
        try {
            while ((!unsent.isEmpty() || !sent.isEmpty()) && deadline.millisLeft() > 1) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                long now = Time.SYSTEM.milliseconds();
                for (Node broker : List.copyOf(unsent)) {
                    if (client.ready(broker, now)) {
                        ClientRequest request =
                                client.newClientRequest(broker.idString(), requests.get(broker), now, true);
                        sent.put(request.correlationId(), broker);
                        client.send(request, now);
                        unsent.remove(broker);
                    }
                }
                for (ClientResponse reply : client.poll(POLL_MILLIS, now)) {
                    Node broker = sent.remove(reply.requestHeader().correlationId());
                    if (broker != null && reply.hasResponse()) {
                        answers.put(broker, reply.responseBody());
                    }
                }
                unsent.removeIf(client::connectionFailed);
            }
        } finally {
            // A late answer would hold up the next on its connection.
            sent.values().forEach(broker -> client.close(broker.idString()));
        }
        return answers;
    }

    Optional<AbstractResponse> ask(Node broker, AbstractRequest.Builder<?> request, Deadline deadline)
            throws InterruptedException {
        return Optional.ofNullable(ask(Map.of(broker, request), deadline).get(broker));
    }

    @Override
    public void close() {
        client.close();
        metrics.close();
    }
}
