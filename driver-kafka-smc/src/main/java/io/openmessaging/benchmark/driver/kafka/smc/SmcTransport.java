package io.openmessaging.benchmark.driver.kafka.smc;

import com.sun.jna.Native;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.KernelNetwork;
import io.openmessaging.benchmark.smc.SmcChannels;
import io.openmessaging.benchmark.smc.SmcSelectorProvider;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Check.Verdict;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import java.io.IOException;
import java.net.ProtocolFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** All that {@code transport} and {@code allowFallback} add to a driver whose connections kafka-clients opens. */
public final class SmcTransport {
    public static final List<Key> KEYS = List.of(
            Key.choice("transport", "What must carry the data; smc accepts SMC-R and SMC-D", Transport.keys())
                    .orElse("smc"),
            Key.of(
                            "allowFallback",
                            Key.Type.FLAG,
                            "Run over TCP where SMC fails, with a warning, and label the run as TCP")
                    .orElse(false));

    private final KernelNetwork kernel = KernelNetwork.RUNNING;
    private final HostSetUp host = new HostSetUp(kernel);
    private final Settings file;
    private final Transport asked;
    private final boolean allowFallback;

    public SmcTransport(Settings file) {
        this.file = file;
        asked = Transport.named(file.text("transport").orElse("smc"));
        allowFallback = file.flag("allowFallback").orElse(false);
    }

    /** Examines this host, then the cluster with the driver's own checks, and then a connection to each broker. */
    public List<Check> preflight(Supplier<List<Check>> clusterChecks) {
        List<Check> checks = new ArrayList<>(asked == Transport.TCP ? List.of() : host.essentials());
        boolean equipped = passed(checks);
        if (allowFallback) {
            checks.replaceAll(
                    check -> check.verdict() == Verdict.FAIL ? Check.warn(check.name(), check.detail()) : check);
        }
        checks.addAll(clusterChecks.get());
        if (!equipped) {
            return checks;
        }
        List<Check> suspects = asked == Transport.TCP ? List.of() : host.suspects(BrokerPorts.family(file));
        Optional<Check> trial = passed(checks) ? Optional.of(testConnections(suspects)) : Optional.empty();
        boolean works = trial.filter(check -> check.verdict() == Verdict.PASS).isPresent();
        for (Check suspect : suspects) {
            checks.add(
                    works && suspect.verdict() == Verdict.WARN
                            ? Check.pass(
                                    suspect.name(),
                                    "SMC works, although " + suspect.detail().split(";")[0])
                            : suspect);
        }
        trial.ifPresent(checks::add);
        return checks;
    }

    /** The request for embedded brokers, changed so that they listen and replicate on this transport. */
    public Settings forBrokers(Settings request) {
        if (!usesSmcHere()) {
            return request;
        }
        List<String> classPath = new ArrayList<>(request.texts("classPath"));
        classPath.addAll(List.of(ChildJvm.locationOf(SmcSelectorProvider.class), ChildJvm.locationOf(Native.class)));
        List<String> flags = new ArrayList<>(request.texts("jvmFlags"));
        flags.addAll(SmcSelectorProvider.JVM_FLAGS);
        flags.add("-D" + SmcSelectorProvider.SWITCH + "=ipv4");
        return request.with("classPath", classPath).with("jvmFlags", flags);
    }

    /** Throws when SMC is asked for, this host lacks it, and no fallback is allowed. */
    boolean usesSmcHere() {
        if (asked == Transport.TCP) {
            return false;
        }
        Optional<Check> missing = host.essentials().stream()
                .filter(essential -> essential.verdict() == Verdict.FAIL)
                .findFirst();
        if (missing.isPresent() && !allowFallback) {
            throw new BenchmarkException(missing.get().detail());
        }
        return missing.isEmpty();
    }

    /** Gives Kafka's clients in this JVM SMC sockets, where that is asked for and possible, until the result is run. */
    public Runnable switchOn() {
        if (asked == Transport.TCP || SmcChannels.refusal().isPresent()) {
            return () -> {};
        }
        Optional<SmcSelectorProvider.Lease> lease =
                SmcSelectorProvider.installed().map(provider -> provider.switchOn(BrokerPorts.family(file)));
        return () -> lease.ifPresent(SmcSelectorProvider.Lease::close);
    }

    /** For a worker that has called {@link #switchOn}. */
    public Probe workerProbe(boolean lead) {
        TransportProbe.Scope scope = lead ? TransportProbe.Scope.LEAD_WORKER : TransportProbe.Scope.WORKER;
        return new TransportProbe(kernel, asked, allowFallback, scope, () -> BrokerPorts.discover(file));
    }

    public Probe monitorProbe() {
        return new TransportProbe(kernel, asked, allowFallback, TransportProbe.Scope.MONITOR, () -> {
            // Over TCP, the question itself would be a fallback in the brokers' counters.
            Runnable switchOff = switchOn();
            try {
                return BrokerPorts.discover(file);
            } finally {
                switchOff.run();
            }
        });
    }

    private Check testConnections(List<Check> suspects) {
        ProtocolFamily family = BrokerPorts.family(file);
        try {
            List<Connection> made =
                    TestConnections.make(kernel, BrokerPorts.discover(file).addresses(), asked, family);
            TransportCheck check = new TransportCheck(asked, allowFallback, made);
            if (made.stream()
                    .flatMap(one -> one.socket().stream())
                    .anyMatch(smc -> smc.fallback().blamesSetUp())) {
                suspects.stream()
                        .filter(suspect -> suspect.verdict() == Verdict.WARN)
                        .forEach(suspect -> check.remark(suspect.detail()));
            }
            Check result = check.result();
            return new Check(result.name(), result.verdict(), "tested each broker: " + result.detail());
        } catch (IOException e) {
            String cause = String.valueOf(e.getMessage());
            return new Check(TransportCheck.NAME, asked == Transport.TCP ? Verdict.UNKNOWN : Verdict.FAIL, cause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Check.unknown(TransportCheck.NAME, "interrupted");
        }
    }

    private static boolean passed(List<Check> checks) {
        return checks.stream().noneMatch(check -> check.verdict() == Verdict.FAIL);
    }
}
