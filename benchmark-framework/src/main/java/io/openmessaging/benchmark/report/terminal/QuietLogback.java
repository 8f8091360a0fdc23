package io.openmessaging.benchmark.report.terminal;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.core.spi.ContextAwareBase;
import org.slf4j.Logger;

/** Keeps Logback from printing, and from looking for XML in drivers' jars, before {@link Logging} starts. */
public final class QuietLogback extends ContextAwareBase implements Configurator {
    /** Called by Logback's service loader. */
    public QuietLogback() {}

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
