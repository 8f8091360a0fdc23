package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.CleansUp;
import io.openmessaging.benchmark.spi.IdentifiesSystem;
import io.openmessaging.benchmark.spi.operation.OperationDriver;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The commands that tell later what a run made, and remove it then. */
public sealed interface CleanUpCommand<R> extends Command<R> {
    /** Replies with an empty text when the driver cannot tell. */
    record IdentifySystem() implements CleanUpCommand<String> {
        @Override
        public String applyTo(LocalWorker worker) throws InterruptedException {
            return worker.session().driver() instanceof IdentifiesSystem driver ? driver.system() : "";
        }
    }

    record IdentifyTopics(List<String> topics) implements CleanUpCommand<Map<String, String>> {
        @Override
        public Map<String, String> applyTo(LocalWorker worker) throws InterruptedException {
            Map<String, String> ids = new TreeMap<>();
            if (worker.session().driver() instanceof IdentifiesSystem driver) {
                driver.topicStates(topics).forEach((topic, state) -> ids.put(topic, state.id()));
            }
            return ids;
        }
    }

    /** Replies with the topics that it spared, since they are someone else's by now. */
    record Remove(Created created) implements CleanUpCommand<List<String>> {
        @Override
        public List<String> applyTo(LocalWorker worker) throws InterruptedException {
            if (!created.system().isEmpty()) {
                IdentifiesSystem.require(created.system(), new IdentifySystem().applyTo(worker));
            }
            BenchmarkDriver driver = worker.session().driver();
            if (driver instanceof OperationDriver operations
                    && !created.objects().isEmpty()) {
                created.objects().forEach(operations::deleteRun);
                return List.of();
            }
            if (!(driver instanceof CleansUp cleaner)) {
                throw new BenchmarkException("this driver cannot delete; --dry-run lists what to delete by hand");
            }
            List<String> spared = takenOver(driver);
            cleaner.delete(
                    created.topics().stream()
                            .filter(topic -> !spared.contains(topic))
                            .toList(),
                    created.groups());
            return spared;
        }

        /** A run that died before it saved a topic's id had not yet written to that topic. */
        private List<String> takenOver(BenchmarkDriver driver) throws InterruptedException {
            Map<String, String> ids = created.topicIds();
            if (ids == null || !(driver instanceof IdentifiesSystem identifying)) {
                return List.of();
            }
            return identifying.topicStates(created.topics()).entrySet().stream()
                    .filter(topic -> ids.containsKey(topic.getKey())
                            ? !topic.getValue().id().equals(ids.get(topic.getKey()))
                            : topic.getValue().used())
                    .map(Map.Entry::getKey)
                    .toList();
        }
    }
}
