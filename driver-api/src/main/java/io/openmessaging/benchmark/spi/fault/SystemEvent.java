package io.openmessaging.benchmark.spi.fault;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * A change in a system, seen from outside. What does not apply is null.
 *
 * @param seconds since the load started; the engine sets it when it is told
 * @param server as a user would name it, such as {@code broker 2}
 * @param detail a few words for a reader, such as {@code from broker 1}; nothing is decided by them
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SystemEvent(
        double seconds,
        Kind kind,
        @Nullable String server,
        @Nullable String topic,
        @Nullable Integer partition,
        @Nullable String group,
        @Nullable String detail) {
    public enum Kind {
        @JsonProperty("server-left")
        SERVER_LEFT,
        @JsonProperty("server-joined")
        SERVER_JOINED,
        /** The server is the new leader, or null for none. */
        @JsonProperty("leader-moved")
        LEADER_MOVED,
        /** A move has finished. */
        @JsonProperty("replicas-moved")
        REPLICAS_MOVED,
        @JsonProperty("replica-fell-behind")
        REPLICA_FELL_BEHIND,
        @JsonProperty("replica-caught-up")
        REPLICA_CAUGHT_UP,
        @JsonProperty("group-rebalanced")
        GROUP_REBALANCED,
        /** One for each member that the group did not have before, even if it took another's place with no rebalance. */
        @JsonProperty("member-joined")
        MEMBER_JOINED,
        /** No server answers, as when the only one is down. Not for one slow reply. */
        @JsonProperty("system-silent")
        SYSTEM_SILENT,
        @JsonProperty("system-answered")
        SYSTEM_ANSWERED
    }

    public static SystemEvent of(Kind kind) {
        return new SystemEvent(0, kind, null, null, null, null, null);
    }

    public static SystemEvent ofServer(Kind kind, String server) {
        return new SystemEvent(0, kind, server, null, null, null, null);
    }

    public static SystemEvent ofPartition(Kind kind, String topic, int partition, @Nullable String server) {
        return new SystemEvent(0, kind, server, topic, partition, null, null);
    }

    public static SystemEvent ofGroup(Kind kind, String group) {
        return new SystemEvent(0, kind, null, null, null, group, null);
    }

    public SystemEvent saying(String words) {
        return new SystemEvent(seconds, kind, server, topic, partition, group, words);
    }

    public SystemEvent at(double runSeconds) {
        return new SystemEvent(runSeconds, kind, server, topic, partition, group, detail);
    }
}
