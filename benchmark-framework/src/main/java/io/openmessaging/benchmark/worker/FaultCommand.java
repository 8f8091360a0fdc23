package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.receive.GroupMembers;
import io.openmessaging.benchmark.spi.AwaitsReadiness;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemState;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** The commands that watch a system, and carry out the faults of a driver and of consumers. None runs a user's command. */
public sealed interface FaultCommand<R> extends Command<R> {
    /** Replies with whether the driver can. */
    record WatchSystem(List<String> topics, List<String> subscriptions) implements FaultCommand<Boolean> {
        @Override
        public Boolean applyTo(LocalWorker station) throws InterruptedException {
            return station.session().faults().watch(station.session().driver(), topics, subscriptions);
        }
    }

    /** Replies with those since the last call. */
    record TakeEvents() implements FaultCommand<List<SystemEvent>> {
        @Override
        public List<SystemEvent> applyTo(LocalWorker station) {
            return station.session().faults().takeEvents();
        }
    }

    record FindState() implements FaultCommand<SystemState> {
        @Override
        public SystemState applyTo(LocalWorker station) throws InterruptedException {
            return station.session().faults().state();
        }
    }

    /** Makes the driver's action, which later commands name by this id. */
    record Prepare(int id, Settings entry, List<String> topics, List<String> createdTopics)
            implements FaultCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            station.session().faults().prepare(id, station.session().driver(), Fault.of(entry), topics, createdTopics);
            return Done.DONE;
        }
    }

    /** Replies with an empty text for none. */
    record FindUndo(int id) implements FaultCommand<String> {
        @Override
        public String applyTo(LocalWorker station) throws InterruptedException {
            return station.session().faults().action(id).undoCommand().orElse("");
        }
    }

    record Begin(int id) implements FaultCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException {
            station.session().faults().action(id).begin();
            return Done.DONE;
        }
    }

    record End(int id) implements FaultCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException {
            station.session().faults().action(id).end();
            return Done.DONE;
        }
    }

    record FindReport(int id, List<SystemEvent> seen) implements FaultCommand<FaultReport> {
        @Override
        public FaultReport applyTo(LocalWorker station) throws InterruptedException {
            return station.session().faults().action(id).report(seen);
        }
    }

    record StopMembers(List<ConsumerSlot> slots) implements FaultCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            station.session().messaging().members().stop(slots);
            return Done.DONE;
        }
    }

    /** Returns when their groups are whole again, as far as the driver can tell. */
    record StartMembers(List<ConsumerSlot> slots, long limitMillis) implements FaultCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException, ExecutionException {
            station.session().messaging().members().start(slots);
            if (station.session().driver() instanceof AwaitsReadiness readiness) {
                readiness.awaitConsumers(
                        slots.stream()
                                .map(ConsumerSlot::subscription)
                                .distinct()
                                .toList(),
                        Duration.ofMillis(limitMillis));
            }
            return Done.DONE;
        }
    }

    record PauseMembers(List<ConsumerSlot> slots) implements FaultCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            station.session().messaging().members().pause(slots);
            return Done.DONE;
        }
    }

    record ResumeMembers(List<ConsumerSlot> slots) implements FaultCommand<GroupMembers.PauseSeen> {
        @Override
        public GroupMembers.PauseSeen applyTo(LocalWorker station) {
            return station.session().messaging().members().resume(slots);
        }
    }
}
