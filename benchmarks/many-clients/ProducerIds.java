import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.common.TopicPartition;

/** Prints how many producer ids the cluster at the given address knows, over all its topics. */
final class ProducerIds {
    private ProducerIds() {}

    public static void main(String[] arguments) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", arguments[0]))) {
            List<TopicPartition> partitions =
                    admin.describeTopics(admin.listTopics().names().get()).allTopicNames().get().values().stream()
                            .flatMap(topic -> topic.partitions().stream()
                                    .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                            .toList();
            System.out.println(admin.describeProducers(partitions).all().get().values().stream()
                    .flatMap(partition -> partition.activeProducers().stream())
                    .map(ProducerState::producerId)
                    .distinct()
                    .count());
        }
    }
}
