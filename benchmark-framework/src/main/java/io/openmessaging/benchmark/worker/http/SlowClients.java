package io.openmessaging.benchmark.worker.http;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.util.thread.Scheduler;

/** Drops a client that takes too long over a request or a reply. An idle timeout misses one that drips bytes. */
final class SlowClients implements Connection.Listener {
    private final Scheduler scheduler;
    private final Duration limit;
    private final Map<Connection, Scheduler.Task> deadlines = new ConcurrentHashMap<>();

    SlowClients(Scheduler scheduler, Duration limit) {
        this.scheduler = scheduler;
        this.limit = limit;
    }

    /** It is the client's turn. */
    void time(Connection connection) {
        excuse(connection);
        deadlines.put(connection, scheduler.schedule(() -> drop(connection), limit));
    }

    /** It is the worker's turn. */
    void excuse(Connection connection) {
        Scheduler.Task deadline = deadlines.remove(connection);
        if (deadline != null) {
            deadline.cancel();
        }
    }

    private void drop(Connection connection) {
        deadlines.remove(connection);
        connection.getEndPoint().close();
    }

    @Override
    public void onOpened(Connection connection) {
        time(connection);
    }

    @Override
    public void onClosed(Connection connection) {
        excuse(connection);
    }
}
