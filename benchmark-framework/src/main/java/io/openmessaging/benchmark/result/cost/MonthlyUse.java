package io.openmessaging.benchmark.result.cost;

import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.config.value.Tariff;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.usage.UsageFigures;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.usage.Usage;
import io.openmessaging.benchmark.text.Numbers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Draws the rates that the repeats of one configuration measured out to a month. How long data is kept, and in what
 * pieces, comes from the price list: a run of minutes has both cut down so that anything is uploaded at all.
 */
final class MonthlyUse {
    static final int HOURS = 730;
    private static final double SECONDS = HOURS * 3600.0;
    private static final double MIB_PER_GIB = 1024;
    private static final String A_MONTH = " x " + HOURS + " h";

    /** Counters that are read a moment apart agree within this ratio. */
    private static final double SAME = 1.02;

    /** Up to this share of the bytes, compacted topics are priced like the rest. */
    private static final double FEW_COMPACTED = 0.02;

    private final List<RunResult> runs;
    private final Tariff tariff;

    MonthlyUse(List<RunResult> runs, Tariff tariff) {
        this.runs = runs;
        this.tariff = tariff;
    }

    Use of(Billed part) {
        try {
            return switch (part) {
                case MACHINES -> machines();
                case CROSS_ZONE -> crossZone();
                case DISKS -> disks();
                case STORE -> hasStore() ? stored() : new Use.None();
                case PUTS -> hasStore() ? puts() : new Use.None();
                case GETS -> hasStore() ? requests(Usage.GETS) : new Use.None();
            };
        } catch (NotKnown e) {
            return new Use.Unknown(String.valueOf(e.getMessage()));
        }
    }

    private Use machines() {
        if (tariff.perHour().isPresent()) {
            return new Use.Known(HOURS, "h", "");
        }
        long brokers = runs.get(0)
                .environment()
                .brokers()
                .orElseThrow(() -> new NotKnown("the number of brokers is not known; price them all with perHour"));
        return new Use.Known(
                (double) brokers * HOURS, "h", brokers + (brokers == 1 ? " broker" : " brokers") + A_MONTH);
    }

    private Use crossZone() {
        double produced =
                flow(Usage.CROSS_ZONE_PRODUCE, mean(Names.PUBLISH_RATE).orElse(0.0) > 0);
        double consumed =
                flow(Usage.CROSS_ZONE_CONSUME, mean(Names.CONSUME_RATE).orElse(0.0) > 0);
        double replicated = flow(Usage.CROSS_ZONE_REPLICATE, !isOneCopy());

        return gibs(
                (produced + replicated + consumed) * SECONDS,
                "(" + Numbers.number(produced) + " produced + " + Numbers.number(replicated) + " replicated"
                        + (replicated > 0 ? origin(Usage.CROSS_ZONE_REPLICATE) : "") + " + " + Numbers.number(consumed)
                        + " consumed) MiB/s"
                        + A_MONTH);
    }

    private String origin(Metric counter) {
        return runs.stream().anyMatch(run -> UsageFigures.isDerived(run, counter)) ? " (derived)" : "";
    }

    private double flow(Metric counter, boolean exists) {
        return exists || isReported(counter) ? rate(counter) : 0;
    }

    private boolean isOneCopy() {
        return mean(UsageFigures.rateOf(Usage.DISK))
                .flatMap(all -> mean(UsageFigures.rateOf(Usage.WRITTEN)).map(once -> all <= SAME * once))
                .orElse(false);
    }

    private Use disks() {
        double all = rate(Usage.DISK);
        double compacted = isReported(Usage.COMPACTED) ? rate(Usage.COMPACTED) / rate(Usage.WRITTEN) : 0;
        if (compacted > FEW_COMPACTED) {
            Use.Known rest = retained(all, Math.max(0, 1 - compacted), " MiB/s on replicas that are not compacted");
            return new Use.Known(
                    rest.quantity(),
                    rest.unit(),
                    rest.working(),
                    "the disks of compacted topics, which hold what their keys need, whatever the retention");
        }
        return retained(all, 1, " MiB/s on all replicas");
    }

    /** What the disks hold of a share of their appends. The tiered ones are all within that share. */
    private Use.Known retained(double appended, double share, String which) {
        double written = appended * share;
        double retention = seconds(tariff.retention(), Tariff.RETENTION);
        String all = Numbers.number(written) + which + origin(Usage.DISK) + " x ";
        if (!hasStore() || written == 0 || tiered() == 0) {
            return gibs(written * retention, all + time(retention));
        }
        double local = seconds(tariff.localRetention(), Tariff.LOCAL_RETENTION);
        // A segment cannot leave the disk before it is full.
        double filling = segmentMiB() * partitions() / rate(Usage.WRITTEN);
        double held = Math.min(retention, Math.max(local, filling));
        String kept = time(held) + (filling > local ? " while a segment fills" : " of local retention");
        if (tiered() * SAME >= share * rate(Usage.WRITTEN)) {
            return gibs(written * held, all + kept);
        }
        double moved = appended * tiered() / rate(Usage.WRITTEN);
        return gibs(
                moved * held + (written - moved) * retention,
                Numbers.number(moved) + " MiB/s on tiered replicas" + origin(Usage.DISK) + " x " + kept + " + "
                        + Numbers.number(written - moved) + " MiB/s on others x " + time(retention));
    }

    private long partitions() {
        Demand demand = runs.get(0).spec().resolved().demand();
        return (long) Math.max(
                        Math.max(1, demand.topics()), demand.named().written().size())
                * demand.partitionsPerTopic();
    }

    private Use stored() {
        double retention = seconds(tariff.retention(), Tariff.RETENTION);
        return gibs(tiered() * retention, Numbers.number(tiered()) + " MiB/s x " + time(retention));
    }

    /** Uploads come in lumps, so what is written says better than a few minutes of them what a month uploads. */
    private double tiered() {
        return rate(Stream.of(Usage.TIERED, Usage.WRITTEN)
                .filter(this::isReported)
                .findFirst()
                .orElse(Usage.STORE));
    }

    private Use puts() {
        if (rate(Usage.PUTS) == 0 && tiered() > 0) {
            throw new NotKnown("nothing was uploaded in the measured time; run longer, or with smaller segments");
        }
        if (!isReported(Usage.SEGMENTS) || tiered() == 0) {
            return requests(Usage.PUTS);
        }
        if (rate(Usage.SEGMENTS) == 0) {
            throw new NotKnown("no upload ended in the measured time; run longer, or with smaller segments");
        }
        double each = rate(Usage.PUTS) / rate(Usage.SEGMENTS);
        return new Use.Known(
                each * tiered() * SECONDS / segmentMiB() / 1000,
                "thousand",
                Numbers.number(each) + " a segment" + origin(Usage.PUTS) + " x " + Numbers.number(tiered()) + " MiB/s"
                        + A_MONTH + " / " + Numbers.number(segmentMiB()) + " MiB");
    }

    private Use requests(Metric counter) {
        return new Use.Known(
                rate(counter) * SECONDS / 1000,
                "thousand",
                Numbers.number(rate(counter)) + " a second" + origin(counter) + A_MONTH);
    }

    /** Only a driver that reports what it uses shows, by its silence, that it uses no store. */
    private boolean hasStore() {
        if (Usage.ALL.stream().noneMatch(this::isReported)) {
            throw notReported();
        }
        return Stream.of(Usage.TIERED, Usage.STORE, Usage.PUTS, Usage.GETS).anyMatch(this::isReported);
    }

    private boolean isReported(Metric counter) {
        return whyUnmeasured(counter).isPresent()
                || runs.stream()
                        .anyMatch(
                                run -> run.figure(UsageFigures.rateOf(counter)).isPresent());
    }

    private Optional<String> whyUnmeasured(Metric counter) {
        return runs.stream()
                .flatMap(run -> UsageFigures.whyUnmeasured(run, counter).stream())
                .findFirst();
    }

    private double rate(Metric counter) {
        return mean(UsageFigures.rateOf(counter))
                .orElseThrow(() -> whyUnmeasured(counter).map(NotKnown::new).orElseGet(MonthlyUse::notReported));
    }

    private Optional<Double> mean(String figure) {
        return Optional.of(runs.stream()
                        .mapToDouble(run -> run.figure(figure).orElse(Double.NaN))
                        .average()
                        .orElseThrow())
                .filter(Double::isFinite);
    }

    private double segmentMiB() {
        return (double) stated(tariff.segmentBytes(), Tariff.SEGMENT_SIZE) / Figures.MIB;
    }

    private static double seconds(Optional<Duration> time, Key key) {
        return stated(time, key).toMillis() / 1e3;
    }

    private static <T> T stated(Optional<T> value, Key key) {
        return value.orElseThrow(() -> new NotKnown("add production's " + key.name() + " to the price list"));
    }

    private static NotKnown notReported() {
        return new NotKnown("the run did not count it; run it again with a driver that does");
    }

    private static Use.Known gibs(double mibs, String working) {
        return new Use.Known(mibs / MIB_PER_GIB, "GiB", working);
    }

    private static String time(double seconds) {
        return Numbers.number(seconds / 3600) + " h";
    }

    /** Ends the working of one part at the first quantity that it lacks. */
    private static final class NotKnown extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotKnown(String reason) {
            super(reason, null, false, false);
        }
    }
}
