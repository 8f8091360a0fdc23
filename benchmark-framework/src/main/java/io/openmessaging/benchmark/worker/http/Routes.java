package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.worker.ClockReading;
import io.openmessaging.benchmark.worker.Command;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the control port does with a request that was let in. */
final class Routes {
    private static final byte[] NOTHING = {};
    private static final Pattern COMMAND = Pattern.compile(Protocol.COMMAND + "([\\w.]+)/(\\d{1,18})");
    private static final Pattern SNAPSHOT = Pattern.compile(Protocol.SNAPSHOT + "(\\d{1,18})");

    private final WorkerLeases tenancy;
    private final Clock clock;

    private final Consumer<Settings> driverFiles;

    Routes(WorkerLeases tenancy, Clock clock, Consumer<Settings> driverFiles) {
        this.tenancy = tenancy;
        this.clock = clock;
        this.driverFiles = driverFiles;
    }

    Reply serve(Call call) throws IOException, InterruptedException, ExecutionException, ReflectiveOperationException {
        if (call.method().equals("GET") && call.path().equals(Protocol.HELLO)) {
            return Reply.json(Wire.write(Protocol.Hello.OURS));
        }
        if (call.method().equals("POST") && call.path().startsWith(Protocol.PREFIX)) {
            return Reply.json(serveRun(call.path().substring(Protocol.PREFIX.length()), call));
        }
        try {
            return tenancy.serveOmb(call.method() + " " + call.path(), call.body())
                    .map(Reply::text)
                    .orElseThrow(Routes::unknown);
        } catch (BadInputException e) {
            throw new Refusal(400, BenchmarkException.describe(e));
        }
    }

    private byte[] serveRun(String route, Call call)
            throws InterruptedException, ExecutionException, ReflectiveOperationException {
        String run = call.run();
        if (run == null) {
            throw new Refusal(400, "the header " + Protocol.RUN_HEADER + " is missing");
        }
        return switch (route) {
            case Protocol.CLAIM -> Wire.write(tenancy.claim(run, call.peer()));
            case Protocol.RELEASE -> {
                tenancy.release(run);
                yield NOTHING;
            }
            default -> serveLease(route, tenancy.heardFrom(run), call.body());
        };
    }

    private byte[] serveLease(String route, Lease lease, byte[] body)
            throws InterruptedException, ExecutionException, ReflectiveOperationException {
        if (route.equals(Protocol.CLOCK)) {
            return Wire.write(ClockReading.of(clock));
        }
        if (route.equals(Protocol.HEARTBEAT)) {
            return NOTHING;
        }
        Matcher snapshot = SNAPSHOT.matcher(route);
        if (snapshot.matches()) {
            return Wire.write(lease.snapshot(Long.parseLong(snapshot.group(1))));
        }
        Matcher named = COMMAND.matcher(route);
        if (!named.matches()) {
            throw unknown();
        }
        Command<?> command = (Command<?>)
                Wire.read(body, MessageTypes.command(named.group(1)).orElseThrow(Routes::unknown));
        for (RecordComponent part : command.getClass().getRecordComponents()) {
            if (part.getType() == Settings.class && part.getAccessor().invoke(command) instanceof Settings file) {
                driverFiles.accept(file);
            }
        }
        return Wire.write(lease.execute(Long.parseLong(named.group(2)), command));
    }

    private static Refusal unknown() {
        return new Refusal(404, "this Brokerlab worker has no such route; see docs/how-to/workers.md");
    }

    /** One request, read whole. */
    @SuppressWarnings("ArrayRecordComponent")
    record Call(String method, String path, @Nullable String run, String peer, byte[] body) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Reply(String type, byte[] body) {
        static Reply json(byte[] body) {
            return new Reply("application/json", body);
        }

        /** OMB's worker calls its JSON plain text too. */
        static Reply text(byte[] body) {
            return new Reply("text/plain;charset=utf-8", body);
        }
    }
}
