package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.remote.JMXConnector;

/** Where the brokers' JMX ports are, and how to log in to them. */
public record JmxAccess(List<BrokerAddress> addresses, String username, String password) {
    public static final String ADDRESSES = "jmx";
    public static final String USERNAME = "jmxUsername";
    public static final String PASSWORD = "jmxPassword";

    public static JmxAccess of(Settings file) {
        return new JmxAccess(
                file.texts(ADDRESSES).stream()
                        .flatMap(address -> BrokerAddress.parse(address).stream())
                        .distinct()
                        .toList(),
                file.text(USERNAME).orElse(""),
                file.text(PASSWORD).orElse(""));
    }

    public static List<Problem> validate(Settings file) {
        List<Problem> problems = new ArrayList<>();
        for (String address : file.texts(ADDRESSES)) {
            if (BrokerAddress.parse(address).isEmpty()) {
                // Not quoted, since a password may have been written into it.
                problems.add(Problem.error(
                        ADDRESSES,
                        "entry " + (file.texts(ADDRESSES).indexOf(address) + 1)
                                + " is not host:port; write one for each broker, such as broker1:9999"));
            }
        }
        if (file.has(USERNAME) != file.has(PASSWORD)) {
            problems.add(Problem.error(
                    file.has(USERNAME) ? USERNAME : PASSWORD,
                    "give both " + USERNAME + " and " + PASSWORD + ", or neither"));
        }
        return problems;
    }

    Map<String, Object> environment() {
        Map<String, Object> environment = new HashMap<>();
        // Each sample shows whether the connection lives, so no thread need check it.
        environment.put("jmx.remote.x.client.connection.check.period", 0L);
        if (!username.isEmpty()) {
            environment.put(JMXConnector.CREDENTIALS, new String[] {username, password});
        }
        return environment;
    }

    @Override
    public String toString() {
        return addresses.toString();
    }
}
