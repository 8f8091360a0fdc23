package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.answer.Conclusion;
import io.openmessaging.benchmark.analysis.answer.Curve;
import io.openmessaging.benchmark.result.Bottleneck;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says where a throughput flattens, and what limits it there. */
final class CurveText {

    private CurveText() {}

    /** The advice on repeats is left out for a part, since the whole answer gives it. */
    static List<String> of(Curve curve, boolean advise) {
        String words = curve.knee().metric().words();
        String subject = curve.setting().isEmpty() ? Text.opening(words) : "With " + curve.setting() + ", " + words;
        List<String> sentences = new ArrayList<>(List.of(subject + " " + shape(curve) + "."));
        if (advise) {
            advice(List.of(curve)).ifPresent(sentences::add);
        }
        curve.excluded().stream()
                .findFirst()
                .ifPresent(reason ->
                        sentences.add(ContestText.leftOut(curve.excluded().size(), reason)));
        return sentences;
    }

    private static String shape(Curve curve) {
        String knee = point(curve, curve.knee());
        return switch (curve.shape()) {
            case FLATTENS -> verb(curve) + " at " + knee + limits(curve.limits());
            case FALLS ->
                verb(curve) + " at " + knee + limits(curve.limits()) + ", and is lower at "
                        + point(curve, curve.last());
            case GROWING -> verb(curve) + " at " + knee + "; sweep further to find its limit";
            case TOO_FEW_POINTS ->
                "was "
                        + Text.list(curve.points().stream()
                                .map(score -> FigureText.mean(score) + " at " + place(curve, score))
                                .toList())
                        + ": too few points to tell where it flattens, which takes three";
        };
    }

    private static String verb(Curve curve) {
        boolean shown = curve.support() == Curve.Support.SHOWN;
        return switch (curve.shape()) {
            case FLATTENS, FALLS -> shown ? "flattens" : "seems to flatten";
            case GROWING -> shown ? "is still growing" : "seems to be still growing";
            case TOO_FEW_POINTS -> "has too few points to tell";
        };
    }

    private static String point(Curve curve, Score score) {
        return place(curve, score) + " (" + FigureText.mean(score) + ")";
    }

    private static String place(Curve curve, Score score) {
        return curve.key().name() + "=" + curve.key().value(score.side());
    }

    static List<String> of(Conclusion.Shapes shapes) {
        Map<String, List<String>> byVerb = new LinkedHashMap<>();
        shapes.curves().entrySet().stream()
                .sorted(Comparator.comparing(part -> !flattens(part.getValue())))
                .forEach(part -> byVerb.computeIfAbsent(verb(part.getValue()), unseen -> new ArrayList<>())
                        .add(part.getKey() + (flattens(part.getValue()) ? " (at " + knee(part.getValue()) + ")" : "")));
        List<List<Bottleneck.Limit>> limits = shapes.curves().values().stream()
                .filter(CurveText::flattens)
                .map(Curve::limits)
                .distinct()
                .toList();
        List<String> sentences = new ArrayList<>();
        byVerb.forEach((verb, parts) -> sentences.add(
                sentences.isEmpty()
                        ? "Throughput " + verb + " in " + Text.all(parts)
                                + (limits.size() == 1 ? limits(limits.get(0)) : "") + "."
                        : "It " + verb + " in " + Text.all(parts) + "."));
        advice(shapes.curves().values()).ifPresent(sentences::add);
        return sentences;
    }

    private static String knee(Curve curve) {
        return curve.key().value(curve.knee().side());
    }

    private static boolean flattens(Curve curve) {
        return curve.shape() == Curve.Shape.FLATTENS || curve.shape() == Curve.Shape.FALLS;
    }

    private static Optional<String> advice(Collection<Curve> curves) {
        return curves.stream()
                .filter(curve -> curve.shape() != Curve.Shape.TOO_FEW_POINTS && curve.support() != Curve.Support.SHOWN)
                .findFirst()
                .map(curve -> curve.support() == Curve.Support.NOISY
                        ? "The intervals are too wide to be sure; use more --repeats."
                        : "Without intervals this may be noise; use --repeats 3.");
    }

    private static String limits(List<Bottleneck.Limit> limits) {
        if (limits.contains(Bottleneck.Limit.NONE)) {
            return ", with nothing saturated";
        }
        if (limits.contains(Bottleneck.Limit.UNKNOWN)) {
            return ", for a cause that is unknown (see Bottleneck in the report)";
        }
        return ", limited by " + Text.list(limits.stream().map(CurveText::words).toList());
    }

    private static String words(Bottleneck.Limit limit) {
        return switch (limit) {
            case PARTITIONS -> "a group's partitions";
            case CONSUMERS -> "a group's consumers";
            case SKEW -> "a group's busiest consumer";
            case FAILURES -> "failures";
            case QUOTA -> "a quota";
            case GENERATOR -> "the load generator";
            case BROKER_CPU -> "the brokers' CPU";
            case STORAGE_CPU -> "the storage's CPU";
            case SHARED_CPU -> "the shared machine's CPU";
            case NETWORK -> "the network";
            case DISK -> "the disks";
            case NFS -> "NFS";
            case BROKER_THREADS -> "the brokers' threads";
            case NONE, UNKNOWN -> limit.toString();
        };
    }
}
