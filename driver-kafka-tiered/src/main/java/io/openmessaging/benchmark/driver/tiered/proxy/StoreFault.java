package io.openmessaging.benchmark.driver.tiered.proxy;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One of the proxy's faults as a run's. It has happened if the store's clients ran into it. */
public final class StoreFault implements FaultAction {
    private static final TypedKey<Double> RATIO = Key.number(
                    "ratio", "For `store-errors`: the share of requests that fail.")
            .implying(1);
    private static final TypedKey<Duration> DELAY =
            Key.duration("delay", "For `store-latency`: what each request waits. Required.");

    public static final List<FaultType> TYPES = List.of(
            FaultType.plain(ProxyControl.OUTAGE),
            new FaultType(
                    ProxyControl.ERRORS,
                    FaultType.Span.HELD,
                    List.of(RATIO),
                    entry -> entry.get(RATIO) > 0 && entry.get(RATIO) <= 1
                            ? Optional.empty()
                            : Optional.of("ratio is a share above 0 and up to 1, such as 0.2")),
            new FaultType(
                    ProxyControl.LATENCY,
                    FaultType.Span.HELD,
                    List.of(DELAY),
                    entry -> entry.find(DELAY).orElse(Duration.ZERO).toMillis() > 0
                            ? Optional.empty()
                            : Optional.of(ProxyControl.LATENCY + " needs a delay above 0, such as delay: 200ms")));

    private final RemoteControl proxy;
    private final String type;
    private final Effect effect;
    private long countAtStart;
    private OptionalLong countAtEnd = OptionalLong.empty();

    /** @param counter the proxy's count of what the fault hit */
    private record Effect(String amount, String counter, String words) {}

    public StoreFault(RemoteControl proxy, Fault fault) {
        this.proxy = proxy;
        this.type = fault.type();
        this.effect = switch (type) {
            case ProxyControl.ERRORS -> new Effect("/" + fault.entry().get(RATIO), "refused", "requests refused");
            case ProxyControl.LATENCY ->
                new Effect("/" + Quantities.format(fault.entry().get(DELAY)), "delayed", "requests delayed");
            default -> new Effect("", "turnedAway", "connections turned away");
        };
    }

    @Override
    public void begin() {
        countAtStart = count();
        proxy.switchOn(type + effect.amount());
    }

    @Override
    public void end() {
        proxy.switchOff(type);
        countAtEnd = OptionalLong.of(count());
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        long hit = countAtEnd.orElseGet(this::count) - countAtStart;
        return FaultReport.of(
                hit > 0
                        ? Proof.happened(effect.words() + " by the store: " + hit)
                        : Proof.noEffect("no request to the store ran into it; let it last longer, or write more"));
    }

    private long count() {
        return proxy.status().integer(effect.counter()).orElseThrow();
    }
}
