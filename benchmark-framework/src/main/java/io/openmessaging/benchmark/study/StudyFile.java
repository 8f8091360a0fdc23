package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Placeholders;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A saved command: its parts, and the flags that are the same for all of them. */
public final class StudyFile {
    private static final Pattern COMMAND = Pattern.compile(
            "(?i)(?!.*\\.(workloads|set)\\.)(parts\\..*\\.)?(quick\\.)?(beforeEach|at)|(.*\\.)?faults\\.(run|undo)");
    private static final Pattern DRIVER_KEY = Pattern.compile("(?i)(.*\\.)?(set|variants\\..*)\\.driver\\.(?!name$).*");

    private final InputFile file;
    private final Node.Mapping top;
    private final List<Key> flagKeys;
    private final boolean quick;
    private final Problems problems;
    private final LayerReader reader;

    private StudyFile(InputFile file, Node.Mapping top, List<Key> flagKeys, boolean quick, Problems problems) {
        this.file = file;
        this.top = top;
        this.flagKeys = flagKeys;
        this.quick = quick;
        this.problems = problems;
        this.reader = new LayerReader(file, problems);
    }

    /**
     * Throws a {@link BadInputException} when the file is not a study.
     *
     * @param flagKeys see {@link StudyKeys#top}
     */
    public static StudyFile read(InputFile file, List<Key> flagKeys, boolean quick, Problems problems) {
        Node.Mapping top = Placeholders.fill(
                YamlFile.read(file.path(), file.name()), COMMAND.asMatchPredicate(), DRIVER_KEY.asMatchPredicate());
        if (Stream.of("driverClass", "partitionsPerTopic", "producerRate").anyMatch(top::has)
                && Stream.of("workloads", "parts").noneMatch(top::has)) {
            throw new BadInputException(file.name() + ": this is a workload or a driver file, not a study;"
                    + " run it with --drivers DRIVER_FILE WORKLOAD_FILE");
        }
        return new StudyFile(file, top, flagKeys, quick, problems);
    }

    /** The values of the flags' keys. */
    public Settings flags() {
        Node.Mapping written = new Node.Mapping(Map.of(), top.place());
        for (Node.Mapping source : quick ? List.of(top, LayerReader.section(top, "quick")) : List.of(top)) {
            for (Key key : flagKeys) {
                Optional<Node> value = source.find(key.name());
                written = value.isPresent() ? written.with(key.name(), value.get()) : written;
            }
        }
        return new KeyTable(flagKeys).read(written, problems);
    }

    /** Each is the top level, overridden by the part, by their {@code quick} blocks and by the flags, in that order. */
    public List<Study.Part> parts(Layer flags, List<InputFile> defaultDrivers) {
        boolean picks = !flags.variants().isEmpty()
                && flags.variants().values().stream().allMatch(List::isEmpty);
        return picks
                ? withOnly(flags.variants().keySet(), allParts(flags.withVariants(Map.of()), defaultDrivers))
                : allParts(flags, defaultDrivers);
    }

    /** The parts that have any of these variants, without their others. */
    private List<Study.Part> withOnly(Set<String> names, List<Study.Part> parts) {
        Set<String> known = new TreeSet<>();
        List<Study.Part> kept = new ArrayList<>();
        for (Study.Part part : parts) {
            Map<String, List<Assignment>> variants =
                    new LinkedHashMap<>(part.layer().variants());
            known.addAll(variants.keySet());
            variants.keySet().retainAll(names);
            if (!variants.isEmpty()) {
                kept.add(new Study.Part(part.aim(), part.layer().withVariants(variants)));
            }
        }
        names.stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> problems.error(
                        Place.of("--variant " + name),
                        "the study has "
                                + (known.isEmpty() ? "no variants" : "the variants " + String.join("; ", known))));
        return kept;
    }

    private List<Study.Part> allParts(Layer flags, List<InputFile> defaultDrivers) {
        List<Key> keys = StudyKeys.top(flagKeys);
        Layer common = reader.read(top, keys);
        Layer commonQuick = reader.read(
                LayerReader.section(top, "quick"),
                new KeyTable(keys).find("quick").orElseThrow().children());
        Map<String, Node> written = LayerReader.section(top, "parts").entries();
        boolean hasQuick = top.has("quick");
        List<Study.Part> parts = new ArrayList<>();
        for (Map.Entry<String, Node> entry : written.isEmpty()
                ? Map.<String, Node>of("", new Node.Mapping(Map.of(), top.place()))
                        .entrySet()
                : written.entrySet()) {
            Node.Mapping part = LayerReader.mapping(entry.getKey(), entry.getValue());
            Node.Mapping partQuick = LayerReader.section(part, "quick");
            hasQuick |= part.has("quick");
            Layer full = reader.read(part, StudyKeys.PART).over(common.over(Layer.EMPTY));
            Layer small = reader.read(partQuick, StudyKeys.PART_QUICK).over(commonQuick.over(full));
            if (!isSkipped(quick && partQuick.has("skip") ? partQuick : part)) {
                parts.add(part(
                        entry.getKey(), part, flags.over(quick ? small : full).orDrivers(defaultDrivers)));
            }
        }
        if (quick && !hasQuick) {
            problems.error(top.place(), "there is no quick: block for --quick to apply; use --duration and --warmup");
        }
        if (parts.isEmpty()) {
            problems.error(top.place(), "every part is skipped");
        }
        return parts;
    }

    private Study.Part part(String name, Node.Mapping written, Layer layer) {
        String subject = name.isEmpty() ? "the study" : "the part " + name;
        if (layer.drivers().isEmpty()) {
            problems.error(written.place(), subject + " has no drivers; add drivers: [FILE]");
        }
        if (layer.workloads().isEmpty()) {
            problems.error(written.place(), subject + " has no workloads; add workloads: [FILE]");
        }
        Aim aim = new Aim(
                prose(top, "title").orElse(file.stem()),
                prose(top, "question").orElse(""),
                name,
                prose(written, "question").orElse(""),
                Objects.toString(layer.metric(), ""),
                LayerReader.texts(written.has("figures") ? written : top, "figures"),
                quick,
                null);
        return new Study.Part(aim, layer);
    }

    private static Optional<String> prose(Node.Mapping section, String key) {
        return LayerReader.text(section, key).map(text -> text.strip().replaceAll("\\s+", " "));
    }

    private static boolean isSkipped(Node.Mapping part) {
        try {
            return LayerReader.text(part, "skip").map(Quantities::flag).orElse(false);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(part.placeOf("skip") + ": skip: " + e.getMessage());
        }
    }
}
