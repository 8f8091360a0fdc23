package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.io.IOException;
import java.util.List;

/** Asks the kernel one question. */
@FunctionalInterface
public interface Netlink {
    int SOCK_DIAG = 4;
    int GENERIC = 16;

    /** The datagrams of the reply, undecoded. */
    List<byte[]> ask(int protocol, byte[] request) throws IOException;
}
