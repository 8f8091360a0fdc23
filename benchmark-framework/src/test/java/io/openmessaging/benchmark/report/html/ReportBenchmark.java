package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.result.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times the page for 200 runs of five minutes, and writes it and some smaller pages into a folder to look at. */
public final class ReportBenchmark {
    private static final double MAX_SECONDS = 10;
    private static final double MAX_MEGABYTES = 10;

    private ReportBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        List<RunResult> runs = largeStudy();
        long start = System.nanoTime();
        Path page = MadeUpStudies.write(folder.resolve("200-runs.html"), runs);
        double seconds = (System.nanoTime() - start) / 1e9;
        double megabytes = Files.size(page) / 1e6;
        System.out.printf(
                Locale.ROOT,
                "%d runs of %d series: %.1f s, %.1f MB%n",
                runs.size(),
                runs.get(0).timeline().series().size(),
                seconds,
                megabytes);
        MadeUpStudies.write(folder.resolve("one-run.html"), MadeUpStudies.oneRun());
        MadeUpStudies.write(folder.resolve("two-variants.html"), MadeUpStudies.twoVariants(3));
        MadeUpStudies.write(folder.resolve("sweep.html"), MadeUpStudies.sweep(3));
        MadeUpStudies.write(folder.resolve("mixed.html"), MadeUpStudies.mixed());
        if (seconds >= MAX_SECONDS || megabytes >= MAX_MEGABYTES) {
            throw new IllegalStateException("The page must take under 10 s and 10 MB");
        }
    }

    private static List<RunResult> largeStudy() {
        List<RunResult> runs = new ArrayList<>();
        for (int point = 0; point < 40; point++) {
            runs.addAll(new MadeUpRun("variant-" + point % 2)
                    .swept("partitionsPerTopic", 1 + point / 2)
                    .flatOut(20_000.0 * Math.min(10, 1 + point / 2))
                    .size(300, 44)
                    .repeated(5));
        }
        return runs;
    }
}
