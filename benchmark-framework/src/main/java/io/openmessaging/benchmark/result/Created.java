package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run makes on the system under test. Each name is saved before the thing is made, so some may never exist.
 *
 * @param system see {@link IdentifiesSystem#system}; empty when the driver cannot tell
 * @param objects folders in an object store
 * @param topicIds only where the user chose the names, which others may choose too. Saved before the first message.
 * @param removed none of it is there any more
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Created(
        String system,
        List<String> topics,
        List<String> groups,
        List<String> objects,
        @Nullable Map<String, String> topicIds,
        boolean removed) {
    public static final Created NOTHING = ofObjects("", List.of());

    public static Created ofObjects(String system, List<String> folders) {
        return new Created(system, List.of(), List.of(), folders, null, false);
    }

    public Created on(String identified) {
        return new Created(identified, topics, groups, objects, topicIds, removed);
    }

    public Created asRemoved() {
        return new Created(system, topics, groups, objects, topicIds, true);
    }

    /** A line for each thing that may still be there. */
    public List<String> remaining() {
        return removed
                ? List.of()
                : Stream.of(
                                topics.stream().map("topic "::concat),
                                groups.stream().map("group "::concat),
                                objects.stream().map("the objects under "::concat))
                        .flatMap(names -> names)
                        .toList();
    }
}
