package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemState;
import io.openmessaging.benchmark.spi.fault.SystemWatch;
import io.openmessaging.benchmark.spi.fault.WatchesSystem;
import java.util.List;
import java.util.function.Consumer;

/** {@code WatchesSystem} tells what happens in the system, as a client sees it. That proves faults, commands too. */
class WatchingDriver implements WatchesSystem {
    @Override
    public SystemWatch watchSystem(List<String> topics, List<String> subscriptions, Consumer<SystemEvent> events) {
        client.onServerChange((server, up) -> events.accept(
                SystemEvent.ofServer(up ? SystemEvent.Kind.SERVER_JOINED : SystemEvent.Kind.SERVER_LEFT, server)));
        return new SystemWatch() {
            @Override
            public SystemState state() {
                List<String> servers = client.serversUp();
                return new SystemState(!servers.isEmpty(), servers, client.hasLeaders(topics), true);
            }

            @Override
            public void close() {
                client.onServerChange((server, up) -> {});
            }
        };
    }
}
