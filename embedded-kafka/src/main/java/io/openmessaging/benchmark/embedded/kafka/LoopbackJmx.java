package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.child.FreePorts;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMIServerSocketFactory;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.management.remote.JMXAuthenticator;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.management.remote.rmi.RMIJRMPServerImpl;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/**
 * Serves this JVM's MBeans on one loopback port, to those who know the password. The JDK's own agent will not do: it
 * always opens a second port on every interface.
 */
final class LoopbackJmx {
    /** RMI holds exported objects weakly. */
    private static final List<Object> EXPORTED = new ArrayList<>();

    private LoopbackJmx() {}

    static void serve(int port, String password) throws IOException {
        System.setProperty("java.rmi.server.hostname", FreePorts.HOST);
        System.setProperty("java.rmi.server.randomIDs", "true");
        System.setProperty("sun.rmi.dgc.server.gcInterval", String.valueOf(Long.MAX_VALUE - 1));
        // A registry lets any local user bind a server of their own in place of ours, and so collect the password.
        System.setProperty("sun.rmi.registry.registryFilter", "!*");
        InetAddress loopback = InetAddress.getAllByName(FreePorts.HOST)[0];
        RMIServerSocketFactory sockets = wanted -> new ServerSocket(wanted, 0, loopback);
        JMXAuthenticator authenticator = credentials -> authenticate(credentials, password);
        Map<String, Object> environment = Map.of(
                JMXConnectorServer.AUTHENTICATOR,
                authenticator,
                RMIConnectorServer.CREDENTIALS_FILTER_PATTERN,
                "java.lang.String;!*");
        RMIJRMPServerImpl rmi = new RMIJRMPServerImpl(port, null, sockets, environment);
        RMIConnectorServer server = new RMIConnectorServer(
                new JMXServiceURL("rmi", FreePorts.HOST, port),
                environment,
                rmi,
                ManagementFactory.getPlatformMBeanServer());
        server.start();
        java.rmi.registry.Registry registry = LocateRegistry.createRegistry(port, null, sockets);
        registry.rebind("jmxrmi", rmi.toStub());
        EXPORTED.addAll(List.of(server, registry));
    }

    private static Subject authenticate(@Nullable Object credentials, String password) {
        if (credentials instanceof String[] pair
                && pair.length == 2
                && pair[1] != null
                && MessageDigest.isEqual(
                        pair[1].getBytes(StandardCharsets.UTF_8), password.getBytes(StandardCharsets.UTF_8))) {
            return new Subject();
        }
        throw new SecurityException("Wrong password");
    }
}
