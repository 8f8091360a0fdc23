package io.openmessaging.benchmark.report.terminal;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends OMB's log lines to the screen, and everything to a file. It has no buffer to flush and no shutdown hook, so
 * it works until the JVM halts.
 */
public final class Logging {
    public static final String GENERATOR = "io.openmessaging.benchmark.WorkloadGenerator";
    public static final String BENCHMARK = "io.openmessaging.benchmark.Benchmark";

    private static final String WORKER = "io.openmessaging.benchmark.worker.http.WorkerServer";
    private static final long MAX_FILE_BYTES = 50L << 20;
    private static final int MAX_SECRET_FILES = 32;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());
    private static final LogFile FILE = new LogFile(MAX_FILE_BYTES);
    private static final Map<Settings, Secrets> SECRETS = new LinkedHashMap<>();

    private static volatile boolean ombLinesShown = true;

    private Logging() {}

    /** Keeps OMB's lines, except errors, to the log file: over repeated runs they would bury the answer. */
    public static void keepOmbLinesOffScreen() {
        ombLinesShown = false;
    }

    /** Until {@link #toFile}, what is not one of OMB's lines waits in memory. */
    public static void start(PrintStream out, boolean interactive) {
        ombLinesShown = true;
        try {
            FILE.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The JVM would print a trace of a driver's own thread, with its secrets and without the jar at fault.
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> LoggerFactory.getLogger(BENCHMARK)
                .error("The thread {} died: {}", thread.getName(), BenchmarkException.describe(failure), failure));
        JdkLogBridge.install();
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
            context.reset();
            Router router = new Router(Screen.of(out, interactive));
            router.setContext(context);
            router.start();
            context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);
            context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(router);
            context.getLogger("org.eclipse.jetty").setLevel(Level.WARN);
        }
    }

    /** Appends to this file from now on, making its folder if need be. */
    public static void toFile(Path file) {
        try {
            FILE.open(file);
        } catch (IOException e) {
            throw new BenchmarkException("Cannot write the log " + file + ": " + BenchmarkException.describe(e), e);
        }
    }

    /** Masks this driver file's secrets in all later output. The views do so for each run. */
    public static synchronized void hideSecretsOf(Settings driver) {
        Secrets secrets = new Secrets(driver);
        if (!secrets.masked().equals(driver)) {
            SECRETS.remove(driver);
            SECRETS.put(driver, secrets);
        }
        // Every line is searched once for each file, and a sweep may have thousands.
        if (SECRETS.size() > MAX_SECRET_FILES) {
            SECRETS.remove(SECRETS.keySet().iterator().next());
        }
    }

    public static synchronized String scrub(String text) {
        String clean = text;
        for (Secrets secrets : SECRETS.values()) {
            clean = secrets.scrub(clean);
        }
        return SECRETS.isEmpty() ? new Secrets(Settings.EMPTY).scrub(clean) : clean;
    }

    private static final class Router extends UnsynchronizedAppenderBase<ILoggingEvent> {
        private final Screen screen;

        Router(Screen screen) {
            this.screen = screen;
        }

        @Override
        protected void append(ILoggingEvent event) {
            String logger = event.getLoggerName();
            String line = TIME.format(event.getInstant()) + " [" + event.getThreadName() + "] " + event.getLevel() + " "
                    + logger.substring(logger.lastIndexOf('.') + 1) + " - "
                    + scrub(String.valueOf(event.getFormattedMessage()));
            boolean omb = logger.equals(GENERATOR) || logger.equals(BENCHMARK);
            if (logger.equals(WORKER)
                    || (omb && (ombLinesShown || event.getLevel().isGreaterOrEqual(Level.WARN)))) {
                screen.println(line);
            }
            IThrowableProxy failure = event.getThrowableProxy();
            String whole = failure == null ? line : line + "\n" + scrub(ThrowableProxyUtil.asString(failure));
            try {
                FILE.write(whole.replaceAll("[\\p{Cc}&&[^\\n\\t]]", " ").stripTrailing() + "\n");
            } catch (IOException e) {
                addError("Cannot write the log", e);
            }
        }
    }
}
