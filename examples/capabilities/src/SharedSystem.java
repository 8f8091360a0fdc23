package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.PrefixesSubscriptions;
import io.openmessaging.benchmark.spi.WaitsOutQuotas;
import java.util.Optional;

/**
 * On a shared system, {@code PrefixesSubscriptions} keeps the names that a run makes up within those that the user may
 * have, and {@code WaitsOutQuotas} keeps a wait for a quota on topics out of the time limits.
 */
class SharedSystem implements PrefixesSubscriptions, WaitsOutQuotas {
    @Override
    public String subscriptionPrefix() {
        return "team-a.";
    }

    @Override
    public Optional<String> quotaWait() {
        return client.throttledFor().map(time -> "the topic quota, for " + time);
    }
}
