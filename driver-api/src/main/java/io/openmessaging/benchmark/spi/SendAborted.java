package io.openmessaging.benchmark.spi;

/**
 * Ends a send that the driver withdrew on purpose, as by aborting its transaction. The engine counts it apart: it is
 * neither acknowledged nor failed, and no consumer may receive it.
 */
public final class SendAborted extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SendAborted() {
        super("aborted on purpose", null, false, false);
    }

    /** Also when a future has wrapped it. */
    public static boolean is(Throwable failure) {
        return failure instanceof SendAborted || failure.getCause() instanceof SendAborted;
    }
}
