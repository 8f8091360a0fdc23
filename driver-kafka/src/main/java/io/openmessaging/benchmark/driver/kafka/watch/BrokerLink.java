package io.openmessaging.benchmark.driver.kafka.watch;

import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;

/** Whether one broker answers, by the times of its replies. Times are in milliseconds, on a monotonic clock. */
final class BrokerLink {
    /** Longer than a busy broker's usual collection pause, which is no fault. */
    private static final long SILENCE_MILLIS =
            Timeouts.scaled(Duration.ofSeconds(2)).toMillis();
    /** A connection that a proxy dropped is made again sooner than this, and no broker restarts so soon. */
    private static final long REFUSAL_MILLIS =
            Timeouts.scaled(Duration.ofMillis(400)).toMillis();

    private static final long NEVER = Long.MIN_VALUE / 2;

    private long askedAt = NEVER;
    private long answeredQuestionOf = NEVER;
    private long waitingSince = NEVER;
    private long lostAt = NEVER;
    private boolean answers;
    private String version = "";

    /** Whether it is time for the next question. The broker's silence counts from then. */
    boolean isDue(long now, long periodMillis) {
        boolean due = now - askedAt >= periodMillis;
        if (due && waitingSince == NEVER) {
            waitingSince = now;
        }
        return due;
    }

    void asked(long now) {
        askedAt = now;
    }

    void answered(String release) {
        answeredQuestionOf = askedAt;
        waitingSince = NEVER;
        lostAt = NEVER;
        answers = true;
        version = release;
    }

    /** Call it after reading the replies that have come, so that a pause of this process is not the broker's silence. */
    void judge(long now, boolean disconnected) {
        if (disconnected && lostAt == NEVER) {
            lostAt = now;
        }
        if ((disconnected && now - lostAt >= REFUSAL_MILLIS) || waited(now) >= SILENCE_MILLIS) {
            answers = false;
        }
    }

    long waited(long now) {
        return waitingSince == NEVER ? 0 : now - waitingSince;
    }

    boolean answers() {
        return answers;
    }

    /** Whether it has answered a question of this time or later, or has been given up. */
    boolean isKnownSince(long time, long now) {
        return answeredQuestionOf >= time || (!answers && (lostAt != NEVER || waited(now) >= SILENCE_MILLIS));
    }

    String words(boolean listed) {
        if (answers) {
            return listed ? version : "the cluster no longer lists it";
        }
        return lostAt == NEVER ? "it stopped answering" : "it takes no connection";
    }
}
