package io.openmessaging.benchmark.embedded.kafka.fault;

/** One embedded broker, as faults handle it. */
public interface EmbeddedBroker {
    /** What faults have left it in. */
    enum Condition {
        UP,
        PAUSED,
        DOWN
    }

    int id();

    /** As the driver's events name it. */
    default String name() {
        return "broker " + id();
    }

    int port();

    Condition condition();

    /** The release that its process said it runs, when it was last ready. */
    String version();

    boolean isOnlyController();

    boolean isActiveController();

    /** Sends SIGKILL, and waits until the process is gone. */
    void crash();

    /** Sends SIGTERM, and waits until it has handed its partitions over and ended. Throws if it does not. */
    void stop() throws InterruptedException;

    void pause();

    /** Does nothing unless it is paused. */
    void resume();

    /** Makes its next start run this release. */
    void install(String version);

    /** On the same ports and data. Does not wait, and does nothing unless it is down. */
    void restart();

    /** Throws if it dies or takes minutes. */
    void awaitReady() throws InterruptedException;
}
