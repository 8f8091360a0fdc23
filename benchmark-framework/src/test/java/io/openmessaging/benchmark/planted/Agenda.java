package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.metrics.Clock;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;

/** Runs tasks at their times on a clock. A task that is already due runs on the caller's thread. */
final class Agenda implements AutoCloseable {
    private final Clock clock;
    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::atNanos).thenComparingLong(Task::order));
    private final Thread thread = new Thread(this::run, "planted");
    private long added;

    Agenda(Clock clock) {
        this.clock = clock;
        thread.setDaemon(true);
        thread.start();
        clock.wake(thread);
    }

    void at(long nanos, Runnable work) {
        synchronized (this) {
            if (nanos > clock.nanoTime() || (!tasks.isEmpty() && tasks.peek().atNanos() <= nanos)) {
                Task task = new Task(nanos, added++, work);
                tasks.add(task);
                if (tasks.peek() == task) {
                    clock.wake(thread);
                }
                return;
            }
        }
        work.run();
    }

    private void run() {
        while (!Thread.currentThread().isInterrupted()) {
            Task due = null;
            long wakeAt = clock.nanoTime() + TimeUnit.DAYS.toNanos(7);
            synchronized (this) {
                if (!tasks.isEmpty() && tasks.peek().atNanos() <= clock.nanoTime()) {
                    due = tasks.poll();
                } else if (!tasks.isEmpty()) {
                    wakeAt = tasks.peek().atNanos();
                }
            }
            if (due == null) {
                clock.parkUntil(wakeAt);
            } else {
                due.work().run();
            }
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private record Task(long atNanos, long order, Runnable work) {}
}
