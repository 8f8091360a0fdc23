package io.openmessaging.benchmark.spi.capture;

import io.openmessaging.benchmark.spi.Settings;
import java.util.Map;

/**
 * What was learned of one topic. It holds no content of any message.
 *
 * @param messagesPerPosition under 1 where things other than messages take up positions
 * @param busiestShare of the messages, what the busiest partition took
 * @param sample empty of messages when none could be read
 * @param driver keys of the driver's file that a replay needs; only topics with equal ones are alike
 * @param groups the members of each group that reads it; 0 where that cannot be seen
 */
public record SeenTopic(
        String name,
        int partitions,
        double messagesPerPosition,
        double busiestShare,
        MessageSample sample,
        Settings driver,
        Map<String, Integer> groups) {}
