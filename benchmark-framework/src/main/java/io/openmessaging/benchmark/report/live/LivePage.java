package io.openmessaging.benchmark.report.live;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.report.html.HtmlReport;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The page of a study under way. It is written once, and loads a small script beside it, which is replaced every
 * second on a thread of its own. A script that no longer changes tells the page that the command has died, and one
 * that has gone tells it that the report has taken its place.
 */
public final class LivePage implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LivePage.class);
    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final Path page;
    private final Path script;
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor(Daemons.named("page"));
    private volatile @Nullable LiveState latest;
    private boolean stopped;
    private boolean failing;

    public LivePage(Path folder) {
        this.page = folder.resolve(ResultsFolder.PAGE);
        this.script = folder.resolve(ResultsFolder.LIVE_SCRIPT);
    }

    /** Returns whether this was the first, which writes the page. No later one waits for the disk. */
    public boolean show(LiveState state) {
        boolean first = latest == null;
        latest = state;
        if (first) {
            refresh();
            WholeFile.writeUnsynced(page, HtmlReport.live(state.title()));
            var unused = writer.scheduleWithFixedDelay(this::refresh, 1, 1, TimeUnit.SECONDS);
        }
        return first;
    }

    /** A script that cannot be written is no reason to end a run. */
    synchronized void refresh() {
        LiveState state = latest;
        if (stopped || state == null) {
            return;
        }
        try {
            WholeFile.writeUnsynced(script, script(state).getBytes(StandardCharsets.US_ASCII));
        } catch (IOException | BenchmarkException e) {
            if (!failing) {
                LOG.warn("The page cannot be kept current", e);
            }
            failing = true;
        }
    }

    private static String script(LiveState state) throws IOException {
        ObjectNode data = JSON.createObjectNode()
                .put("at", System.currentTimeMillis())
                .put("run", state.run())
                .put("doing", state.doing())
                .put("percent", Double.isNaN(state.done()) ? null : (Integer) state.percent())
                .put("left", state.left())
                .putPOJO("labels", state.labels())
                .putPOJO("stretches", state.stretches())
                .putPOJO("objectives", state.objectives())
                .putPOJO("finished", state.finished());
        StringJoiner text = new StringJoiner(",", "showLive(" + JSON.writeValueAsString(data) + ", [", "]);\n");
        state.moments().forEach(moment -> text.add(moment.json()));
        return text.toString();
    }

    /** After the report has been written. Without one, the page stays, and says that there is none. */
    @Override
    public synchronized void close() throws IOException {
        stopped = true;
        writer.shutdown();
        if (latest != null) {
            Files.deleteIfExists(script);
        }
    }
}
