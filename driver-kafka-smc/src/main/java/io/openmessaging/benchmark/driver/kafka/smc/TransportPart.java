package io.openmessaging.benchmark.driver.kafka.smc;

import com.sun.jna.Native;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.part.KafkaPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.KernelNetwork;
import io.openmessaging.benchmark.smc.SmcChannels;
import io.openmessaging.benchmark.smc.SmcSelectorProvider;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Check.Verdict;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Judges;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Monitored;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import java.io.IOException;
import java.net.ProtocolFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts the connections of any client on the transport that the file names, and proves what carried them. */
public final class TransportPart implements KafkaPart, Monitored, Judges {
    private final KernelNetwork kernel = KernelNetwork.RUNNING;
    private final HostSetUp host = new HostSetUp();
    private volatile Runnable switchOff = () -> {};

    @Override
    public List<Key> keys() {
        return List.of(
                Key.choice("transport", "What must carry the data; smc accepts SMC-R and SMC-D", Transport.keys()),
                Key.of(
                        "allowFallback",
                        Key.Type.FLAG,
                        "Run over TCP where SMC fails, with a warning, and label the run as TCP"));
    }

    @Override
    public boolean isChosenBy(Settings file) {
        return file.has("transport");
    }

    /** Examines this host, and then a connection to each broker. */
    @Override
    public List<Check> preflight(KafkaDriverFile driver, Demand demand, List<Check> earlier) {
        Settings file = driver.settings();
        boolean tcp = asked(file) == Transport.TCP;
        List<Check> checks = new ArrayList<>(tcp ? List.of() : host.essentials());
        if (!passed(checks)) {
            checks.replaceAll(check -> check.verdict() == Verdict.FAIL && allowsFallback(file)
                    ? Check.warn(check.name(), check.detail())
                    : check);
            return checks;
        }
        List<Check> suspects = tcp ? List.of() : host.suspects(BrokerPorts.family(file));
        Optional<Check> trial = passed(earlier) ? Optional.of(testConnections(file, suspects)) : Optional.empty();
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

    @Override
    public void checkHost(Settings file) {
        usesSmcHere(file);
    }

    /** Embedded brokers listen and replicate on this transport too. */
    @Override
    public Settings forBrokers(Settings request, Settings file) {
        if (!usesSmcHere(file)) {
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
    private boolean usesSmcHere(Settings file) {
        if (asked(file) == Transport.TCP) {
            return false;
        }
        Optional<Check> missing = host.essentials().stream()
                .filter(essential -> essential.verdict() == Verdict.FAIL)
                .findFirst();
        if (missing.isPresent() && !allowsFallback(file)) {
            throw new BenchmarkException(missing.get().detail());
        }
        return missing.isEmpty();
    }

    @Override
    public void open(KafkaDriverFile file) {
        switchOff = switchOn(file.settings());
    }

    /** Gives Kafka's clients in this JVM SMC sockets, where that is asked for and possible, until the result is run. */
    private static Runnable switchOn(Settings file) {
        if (asked(file) == Transport.TCP || SmcChannels.refusal().isPresent()) {
            return () -> {};
        }
        Optional<SmcSelectorProvider.Lease> lease =
                SmcSelectorProvider.installed().map(provider -> provider.switchOn(BrokerPorts.family(file)));
        return () -> lease.ifPresent(SmcSelectorProvider.Lease::close);
    }

    @Override
    public List<Probe> probes(KafkaSession session, List<String> topics, boolean lead) {
        Settings file = session.file().settings();
        TransportProbe.Scope scope = lead ? TransportProbe.Scope.LEAD_WORKER : TransportProbe.Scope.WORKER;
        // A worker that was dealt no clients has no data connection to vouch for.
        return lead || session.producers().get() + session.consumers().get() > 0
                ? List.of(new TransportProbe(
                        kernel, asked(file), allowsFallback(file), scope, () -> BrokerPorts.discover(file)))
                : List.of();
    }

    @Override
    public String monitorCheck() {
        return TransportCheck.NAME;
    }

    @Override
    public Probe monitorProbe(Settings file) {
        return new TransportProbe(kernel, asked(file), allowsFallback(file), TransportProbe.Scope.MONITOR, () -> {
            // Over TCP, the question itself would be a fallback in the brokers' counters.
            Runnable done = switchOn(file);
            try {
                return BrokerPorts.discover(file);
            } finally {
                done.run();
            }
        });
    }

    @Override
    public List<Check> judge(Evidence evidence, Map<String, Double> summary) {
        return evidence.as(TransportCheck.NAME, TransportProbe.Seen.class).stream()
                .map(seen -> seen.judge().result())
                .toList();
    }

    @Override
    public void close() {
        switchOff.run();
    }

    private static Transport asked(Settings file) {
        return Transport.named(file.text("transport").orElseThrow());
    }

    private static boolean allowsFallback(Settings file) {
        return file.flag("allowFallback").orElse(false);
    }

    private Check testConnections(Settings file, List<Check> suspects) {
        Transport asked = asked(file);
        ProtocolFamily family = BrokerPorts.family(file);
        try {
            List<Connection> made =
                    TestConnections.make(kernel, BrokerPorts.discover(file).addresses(), asked, family);
            TransportCheck check = new TransportCheck(asked, allowsFallback(file), made);
            if (made.stream().anyMatch(one -> one.fallback().blamesSetUp())) {
                suspects.stream()
                        .filter(suspect -> suspect.verdict() == Verdict.WARN)
                        .forEach(suspect -> check.remark(suspect.detail()));
            }
            return check.result().saying("tested each broker: " + check.result().detail());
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
