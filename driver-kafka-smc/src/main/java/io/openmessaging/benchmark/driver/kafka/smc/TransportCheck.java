package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Counters;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.Fallback;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.Mode;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Check.Verdict;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Judges connections against what the driver file asked for. The worst finding decides, and all are told. */
final class TransportCheck {
    static final String NAME = "transport";
    private static final int PEERS_NAMED = 3;

    private final Transport asked;
    private final boolean allowFallback;
    private final List<Connection> connections;
    private final List<String> remarks = new ArrayList<>();
    private Verdict verdict = Verdict.PASS;
    private boolean fellBack;

    TransportCheck(Transport asked, boolean allowFallback, List<Connection> ends) {
        this.asked = asked;
        this.allowFallback = allowFallback;
        connections = ends.stream()
                .filter(end -> end.origin() != Connection.Origin.SECOND_END)
                .toList();
        connections.stream()
                .filter(connection -> !asked.isMetBy(connection.mode()))
                .collect(Collectors.groupingBy(this::cause, LinkedHashMap::new, Collectors.toList()))
                .forEach(this::stray);
    }

    /** The second proof: the kernel's own totals over the run, of which the samples saw some fallbacks. */
    void compareWith(Counters counted, long fallbacksSeen) {
        if (asked == Transport.TCP) {
            return;
        }
        Set<Mode> modes = connections.stream()
                .map(Connection::mode)
                .filter(Mode::isSmc)
                .collect(Collectors.toCollection(TreeSet::new));
        for (Mode mode : modes) {
            if (counted.bytes(mode) > 0) {
                remark("the kernel counted " + Numbers.count(counted.bytes(mode)) + " bytes over " + mode);
            } else {
                doubt("the kernel counted no bytes over " + mode + ", so these connections carried no load");
            }
        }
        long unseen = counted.fallbacks() - fallbacksSeen;
        if (unseen > 0) {
            fallBack("the kernel counted " + unseen + " more falling back on this host, too short-lived to be sampled ("
                    + counted.reasons().keySet().stream()
                            .map(code -> new Fallback(code, 0).explain())
                            .collect(Collectors.joining("; "))
                    + ")");
        }
    }

    /** Something that keeps the check from passing, and what would settle it. */
    void doubt(String why) {
        note(Verdict.UNKNOWN, why);
    }

    void remark(String text) {
        note(Verdict.PASS, text);
    }

    /** Whether TCP stood in for SMC anywhere. */
    boolean fellBack() {
        return fellBack;
    }

    Check result() {
        List<String> parts = new ArrayList<>(List.of(headline()));
        parts.addAll(remarks);
        if (fellBack && allowFallback) {
            parts.add("allowFallback is set, so the run counts as TCP");
        }
        Verdict overall = connections.isEmpty() && verdict == Verdict.PASS ? Verdict.UNKNOWN : verdict;
        return new Check(NAME, overall, String.join("; ", parts));
    }

    private String headline() {
        if (connections.isEmpty()) {
            return "no connection to a broker was seen; workers and monitors see only their own network namespace";
        }
        List<Mode> met = connections.stream()
                .map(Connection::mode)
                .filter(asked::isMetBy)
                .toList();
        String modes = met.isEmpty()
                ? asked.toString()
                : met.stream().distinct().sorted().map(Mode::toString).collect(Collectors.joining(" and "));
        String origins = connections.stream()
                .collect(Collectors.groupingBy(Connection::origin, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(origin -> origin.getValue() + " " + origin.getKey())
                .collect(Collectors.joining(", "));
        return modes + " on " + met.size() + " of " + connections.size() + " connections (" + origins + ")";
    }

    private String cause(Connection connection) {
        Mode mode = connection.mode();
        if (mode == Mode.UNKNOWN || mode == Mode.NOT_CONNECTED) {
            return "had a mode or state that Linux 6.12 does not report for a connection; compare with smcss";
        }
        if (asked == Transport.TCP) {
            return (mode.isSmc() ? "used " + mode : "tried SMC before using TCP")
                    + "; start the TCP side's workers and brokers without smc_run, -Dbrokerlab.smc or net.smc.tcp2smc";
        }
        if (mode.isSmc()) {
            return "used " + mode
                    + "; the kernel takes SMC-D where it can and SMC-R elsewhere, and transport: smc accepts both";
        }
        return mode == Mode.FALLBACK
                ? "fell back to TCP (" + connection.fallback().explain() + ")"
                : "used plain TCP sockets; that program, or this host's kernel, runs without SMC";
    }

    private void stray(String cause, List<Connection> strays) {
        String peers = strays.stream()
                .map(Connection::peer)
                .distinct()
                .limit(PEERS_NAMED)
                .collect(Collectors.joining(", "));
        String text = strays.size() + " with " + peers + " " + cause;
        Mode mode = strays.get(0).mode();
        if (mode.isSmc()) {
            note(Verdict.FAIL, text);
        } else if (!mode.isTcp()) {
            doubt(text);
        } else if (asked == Transport.TCP) {
            note(Verdict.WARN, text);
        } else {
            fallBack(text);
        }
    }

    private void fallBack(String text) {
        fellBack = true;
        note(allowFallback ? Verdict.WARN : Verdict.FAIL, text);
    }

    private void note(Verdict found, String text) {
        verdict = Collections.max(List.of(verdict, found));
        remarks.add(text);
    }
}
