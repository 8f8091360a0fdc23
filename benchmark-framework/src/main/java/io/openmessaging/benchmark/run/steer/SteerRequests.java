package io.openmessaging.benchmark.run.steer;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.run.recording.Steerable;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands requests from any thread to the run's measured time, and says why not whenever there is none to steer. */
public final class SteerRequests implements RunListener {
    private static final String NOT_YET =
            "the run is still setting up or warming up; steer it once it measures," + " or stop it with Ctrl-C";
    private static final String OVER = "no run is in its measured time just now";

    private final Consumer<String> notices;
    private final Queue<Waiting> waiting = new ArrayDeque<>();
    private Optional<String> refusal = Optional.of(NOT_YET);
    private Optional<String> neverSteered = Optional.empty();

    private record Waiting(SteerSocket.Request request, CompletableFuture<SteerSocket.Reply> reply) {}

    /** The notices tell whoever watches the run of each change. */
    public SteerRequests(Consumer<String> notices) {
        this.notices = notices;
    }

    /** The reply comes at once, or at the end of the interval under way. */
    public synchronized CompletableFuture<SteerSocket.Reply> submit(SteerSocket.Request request) {
        Waiting added = new Waiting(request, new CompletableFuture<>());
        waiting.add(added);
        refusal.ifPresent(this::refuse);
        return added.reply();
    }

    @Override
    public void runStarted(RunSpec spec, Path folder) {
        neverSteered = whyNever(spec).map(why -> "this run cannot be steered, since " + why + "; Ctrl-C stops it");
        refuse(neverSteered.orElse(NOT_YET));
    }

    @Override
    public synchronized void phaseStarted(PhaseKind kind, Duration planned) {
        if (kind.role() == Phase.Role.MEASURED) {
            refusal = neverSteered;
        }
    }

    @Override
    public void steerable(Steerable run) throws InterruptedException {
        Waiting next = take();
        if (next == null) {
            return;
        }
        try {
            String done = next.request().end()
                    ? run.end()
                    : run.set(next.request().set().stream()
                            .map(text -> Assignment.parse("--set", text))
                            .toList());
            next.reply().complete(new SteerSocket.Reply(true, done));
            notices.accept("Steered. " + done);
        } catch (BadInputException e) {
            next.reply().complete(new SteerSocket.Reply(false, BenchmarkException.describe(e)));
        } finally {
            next.reply().complete(new SteerSocket.Reply(false, "the run broke, or was interrupted"));
        }
    }

    @Override
    public void settling(Interval interval) {
        refuse(OVER);
    }

    @Override
    public void runEnded(RunResult result) {
        refuse(OVER);
    }

    private synchronized @Nullable Waiting take() {
        return waiting.poll();
    }

    private synchronized void refuse(String why) {
        refusal = Optional.of(why);
        while (!waiting.isEmpty()) {
            waiting.remove().reply().complete(new SteerSocket.Reply(false, why));
        }
    }

    /** A change that no {@code rateSchedule} could repeat, or that would falsify the answer asked for. */
    private static Optional<String> whyNever(RunSpec spec) {
        MessagingWorkload load = spec.messaging();
        if (spec.operations().isPresent()) {
            return Optional.of("it sends no messages");
        }
        if (spec.placement().aim().goal() != null) {
            return Optional.of("a choice rests on its running as planned");
        }
        if (load.backlogBytes() + load.prefillBytes() + load.messageCount() > 0 || load.onlyReadsExisting()) {
            return Optional.of("it measures a backlog or a count of messages, and not a time");
        }
        return Optional.of("its search sets the rate").filter(why -> load.rate().kind() == Rate.Kind.SEARCH);
    }
}
