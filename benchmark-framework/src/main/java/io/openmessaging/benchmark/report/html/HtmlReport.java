package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.report.html.traces.Traces;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Writes the page: every section that has something to say, in order. */
public final class HtmlReport {
    private static final List<Section> SECTIONS = List.of(
            new Section("Answer", AnswerSection::blocks),
            new Section("Choice", ChoiceSection::blocks),
            new Section("Cost", CostSection::blocks),
            new Section("Faults", FaultsSection::blocks),
            new Section("Checks", ChecksSection::blocks),
            new Section("Bottleneck", BottleneckSection::blocks),
            new Section("Ranking", RankingSection::blocks),
            new Section("Sweep", SweepSection::blocks),
            new Section("Comparison", ComparisonSection::blocks),
            new Section("Capacity", CapacitySection::blocks),
            new Section("Streams and groups", ShareSections::streams),
            new Section("Over time", TimeSection::blocks),
            new Section("Latency", LatencySection::blocks),
            new Section("Workers", ShareSections::workers),
            new Section("Runs", RunsSection::blocks));

    /** One titled part of the page. It is left out when it has no blocks. */
    private record Section(String title, Function<Findings, List<Block>> blocks) {}

    private HtmlReport() {}

    /** Replaces the file. */
    public static void write(Path file, Findings findings) {
        WholeFile.write(file, page(findings).getBytes(StandardCharsets.UTF_8));
    }

    /** The page of a study under way, which {@code live.js} fills. */
    public static byte[] live(String title) {
        return new Templates().livePage(title).getBytes(StandardCharsets.UTF_8);
    }

    private static String page(Findings findings) {
        Templates templates = new Templates();
        List<Templates.Part> parts = new ArrayList<>();
        for (Section section : SECTIONS) {
            List<Block> blocks = section.blocks().apply(findings);
            if (!blocks.isEmpty()) {
                parts.add(new Templates.Part(
                        section.title().toLowerCase(Locale.ROOT).replace(' ', '-'),
                        section.title(),
                        templates.html(blocks)));
            }
        }
        Traces traces = Traces.of(findings);
        return templates.page(title(findings), byline(findings), parts, Templates.json(traces));
    }

    private static String title(Findings findings) {
        List<String> titles = findings.sides().stream()
                .map(side -> side.aim().title())
                .distinct()
                .toList();
        if (titles.size() == 1 && !titles.get(0).isEmpty()) {
            return titles.get(0);
        }
        List<String> workloads = findings.sides().stream()
                .map(side -> side.spec()
                        .workload()
                        .text("name")
                        .filter(name -> !name.isBlank())
                        .orElse(side.workload()))
                .distinct()
                .toList();
        return workloads.isEmpty() || workloads.size() > 2
                ? "Benchmark of " + Text.count(workloads.size(), "workload")
                : Text.list(workloads);
    }

    private static String byline(Findings findings) {
        List<String> parts = new ArrayList<>(List.of(
                Text.list(
                        findings.sides().stream().map(Side::variant).distinct().toList()),
                Text.count(findings.runs().size(), "run")));
        // A workload's name may promise a load that a flag has overridden.
        shared(
                        findings,
                        run -> run.spec()
                                .workload()
                                .text("messageSize")
                                .filter(size -> run.spec().resolved().streams().isEmpty())
                                .map(size -> size.matches("\\d+") ? size + "-byte messages" : size + " messages"))
                .ifPresent(parts::add);
        shared(
                        findings,
                        run -> run.steadyTarget()
                                .filter(rate -> run.search().isEmpty())
                                .map(rate -> "target " + Numbers.number(rate) + " a second"))
                .ifPresent(parts::add);
        shared(
                        findings,
                        run -> Optional.of(Math.round(Phase.secondsOf(run.measuredPhases())))
                                .filter(seconds -> seconds > 0)
                                .map(seconds -> "measured for " + Quantities.format(Duration.ofSeconds(seconds))))
                .ifPresent(parts::add);
        findings.runs().stream()
                .map(run -> run.result().startedAt())
                .filter(time -> time.matches("\\d{4}-.*T.*Z"))
                .min(Comparator.naturalOrder())
                .ifPresent(time -> parts.add(time.replaceFirst("T(\\d\\d:\\d\\d).*", " $1 UTC")));
        return String.join(" · ", parts);
    }

    /** A fact that is the same in every run. */
    private static Optional<String> shared(Findings findings, Function<RunResult, Optional<String>> fact) {
        List<Optional<String>> values = findings.runs().stream()
                .map(NamedRun::result)
                .map(fact)
                .distinct()
                .toList();
        return values.size() == 1 ? values.get(0) : Optional.empty();
    }
}
