package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.remote.JMXConnector;

/** Where the brokers' JMX ports are, and how to log in to them. */
record JmxAccess(List<Listener> addresses, String username, String password) {
    static final String ADDRESSES = "jmx";
    static final String USERNAME = "jmxUsername";
    static final String PASSWORD = "jmxPassword";

    static JmxAccess of(Settings file) {
        return new JmxAccess(
                file.texts(ADDRESSES).stream()
                        .flatMap(address -> Listener.parse(address).stream())
                        .distinct()
                        .toList(),
                file.text(USERNAME).orElse(""),
                file.text(PASSWORD).orElse(""));
    }

    static List<Problem> validate(Settings file) {
        List<Problem> problems = new ArrayList<>();
        for (String address : file.texts(ADDRESSES)) {
            if (Listener.parse(address).isEmpty()) {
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
