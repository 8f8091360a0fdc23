package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.AwaitsReadiness;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.List;

/**
 * {@code Preflight} checks the system before a run and for {@code bin/benchmark doctor}; a failed check stops the run.
 * Its {@code heapBytes} sizes the heap for your clients. {@code AwaitsReadiness} holds the load back until topics and
 * consumers are ready.
 */
class BeforeTheLoad implements Preflight, AwaitsReadiness {
    @Override
    public List<Check> preflight(Settings file, Demand demand) {
        boolean up = client.answers(file.text("url").orElseThrow());
        return List.of(up ? Check.pass("server", "it answers") : Check.fail("server", "no answer; check url"));
    }

    @Override
    public void awaitTopics(List<String> topics, Duration limit) throws InterruptedException {
        if (!Timeouts.pollUntil(limit, 100, () -> client.hasLeaders(topics))) {
            throw new BenchmarkException("no leaders for " + topics);
        }
    }

    @Override
    public void awaitConsumers(List<Subscription> wanted, Duration limit) throws InterruptedException {
        if (!Timeouts.pollUntil(limit, 100, () -> client.hasMembers(wanted))) {
            throw new BenchmarkException("consumers are missing from " + wanted);
        }
    }
}
