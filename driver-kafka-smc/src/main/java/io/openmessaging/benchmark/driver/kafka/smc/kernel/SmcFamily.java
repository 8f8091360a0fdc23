package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kernel's {@code SMC_GEN_NETLINK} interface. The numbers are those of {@code linux/smc.h}. */
final class SmcFamily {
    private static final String MISSING = "this kernel has no SMC statistics, which came with Linux 5.14";
    private static final int HEADER_BYTES = 4;
    private static final int CONTROLLER = 16;
    private static final int GET_FAMILY = 3;
    private static final int FAMILY_ID = 1;
    private static final int FAMILY_NAME = 2;

    // Each of the first four commands replies with a nest of the same number.
    private static final int ISM_DEVICES = 5;
    private static final int RDMA_DEVICES = 6;
    private static final int STATISTICS = 7;
    private static final int FALLBACKS = 8;
    private static final int UEIDS = 9;

    private static final int PCI_ID = 7;
    private static final List<Integer> PORTS = List.of(8, 9);
    private static final int RDMA_NAME = 10;
    private static final int PORT_ACTIVE = 4;
    private static final int SMC_D = 1;
    private static final int SMC_R = 2;
    private static final int RECEIVED_BYTES = 16;
    private static final int SENT_BYTES = 17;
    private static final int SERVER_TOTAL = 2;
    private static final int CLIENT_TOTAL = 3;
    private static final int REASON_CODE = 4;
    private static final int REASON_COUNT = 5;
    private static final int UEID = 1;

    private final Netlink netlink;
    private final int id;

    /** Looks up the family's id, which changes each time that the module is loaded. */
    SmcFamily(Netlink netlink) throws IOException {
        this.netlink = netlink;
        byte[] name = "SMC_GEN_NETLINK\0".getBytes(StandardCharsets.US_ASCII);
        byte[] attribute = ByteBuffer.allocate(HEADER_BYTES + name.length)
                .order(ByteOrder.nativeOrder())
                .putShort((short) (HEADER_BYTES + name.length))
                .putShort((short) FAMILY_NAME)
                .put(name)
                .array();
        id = (int)
                only(ask(CONTROLLER, Messages.REQUEST, GET_FAMILY, attribute)).number(FAMILY_ID);
    }

    Counters counters() throws IOException {
        Attributes statistics = only(dump(STATISTICS)).nested(STATISTICS);
        long fallbacks = 0;
        Map<Integer, Long> reasons = new HashMap<>();
        List<Attributes> rows = dump(FALLBACKS);
        for (int i = 0; i < rows.size(); i++) {
            Attributes row = rows.get(i).nested(FALLBACKS);
            if (i == 0) {
                fallbacks = row.number(SERVER_TOTAL) + row.number(CLIENT_TOTAL);
            }
            reasons.merge((int) row.number(REASON_CODE), row.number(REASON_COUNT), Long::sum);
        }
        return new Counters(bytes(statistics.nested(SMC_R)), bytes(statistics.nested(SMC_D)), fallbacks, reasons);
    }

    /** The kernel leaves out its loopback SMC-D device. */
    List<Device> devices() throws IOException {
        List<Device> devices = new ArrayList<>();
        for (Attributes reply : dump(RDMA_DEVICES)) {
            Attributes device = reply.nested(RDMA_DEVICES);
            for (int i = 0; i < PORTS.size(); i++) {
                if (device.has(PORTS.get(i))) {
                    boolean active = device.nested(PORTS.get(i)).number(PORT_ACTIVE) == 1;
                    devices.add(new Device(Mode.SMC_R, device.text(RDMA_NAME) + "/" + (i + 1), active));
                }
            }
        }
        for (Attributes reply : dump(ISM_DEVICES)) {
            devices.add(new Device(Mode.SMC_D, reply.nested(ISM_DEVICES).text(PCI_ID), true));
        }
        return devices;
    }

    List<String> ueids() throws IOException {
        List<String> names = new ArrayList<>();
        for (Attributes reply : dump(UEIDS)) {
            names.add(reply.text(UEID));
        }
        return names;
    }

    private static long bytes(Attributes statistics) throws IOException {
        return statistics.number(RECEIVED_BYTES) + statistics.number(SENT_BYTES);
    }

    private List<Attributes> dump(int command) throws IOException {
        return ask(id, Messages.DUMP, command, new byte[0]);
    }

    private List<Attributes> ask(int family, int flags, int command, byte[] attributes) throws IOException {
        byte[] body = ByteBuffer.allocate(HEADER_BYTES + attributes.length)
                .put(new byte[] {(byte) command, 1, 0, 0})
                .put(attributes)
                .array();
        List<Attributes> replies = new ArrayList<>();
        for (ByteBuffer reply :
                Messages.bodies(netlink.ask(Netlink.GENERIC, Messages.request(family, flags, body)), family, MISSING)) {
            replies.add(new Attributes(reply, HEADER_BYTES));
        }
        return replies;
    }

    private static Attributes only(List<Attributes> replies) throws IOException {
        if (replies.size() != 1) {
            throw new IOException("the kernel gave " + replies.size() + " answers where one was due");
        }
        return replies.get(0);
    }
}
