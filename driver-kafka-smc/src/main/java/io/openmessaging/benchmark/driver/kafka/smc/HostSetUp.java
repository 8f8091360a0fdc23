package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Device;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.KernelNetwork;
import io.openmessaging.benchmark.smc.SmcChannels;
import io.openmessaging.benchmark.smc.SmcSelectorProvider;
import io.openmessaging.benchmark.spi.Check;
import java.io.IOException;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What this host has of the things that SMC needs, each with its fix. */
final class HostSetUp {
    private final KernelNetwork kernel = KernelNetwork.RUNNING;

    /** What SMC cannot be used or proved without. Stops at the first failure. */
    List<Check> essentials() {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.version");
        Optional<String> refusal = SmcChannels.refusal();
        if (refusal.isPresent()) {
            return List.of(
                    Check.fail(
                            "smc-kernel",
                            system + " gives no SMC sockets (" + refusal.get()
                                    + "); run modprobe smc on a kernel built with"
                                    + " CONFIG_SMC, try it in deploy/smc-guest/run, or measure TCP with --set driver.allowFallback=true"));
        }
        Check sockets = Check.pass("smc-kernel", system + " gives SMC sockets");
        try {
            kernel.smcSockets();
        } catch (IOException e) {
            return List.of(sockets, Check.fail("smc-module", "SMC cannot be told from TCP here: " + e.getMessage()));
        }
        return List.of(
                sockets,
                Check.pass("smc-module", "smc_diag reports each socket's mode"),
                SmcSelectorProvider.installed().isPresent()
                        ? Check.pass("smc-jvm", "this JVM can give Kafka SMC sockets")
                        : Check.fail(
                                "smc-jvm",
                                "this JVM cannot give Kafka SMC sockets; start it with "
                                        + String.join(" ", SmcSelectorProvider.JVM_FLAGS)));
    }

    /** The usual causes of a fallback. Each is at most a warning, since some set-ups work without it. */
    List<Check> suspects(ProtocolFamily family) {
        return List.of(devices(), ueid(), ipVersion(family));
    }

    private Check devices() {
        String name = "smc-devices";
        try {
            List<Device> devices = kernel.devices();
            String listed = devices.stream().map(Device::toString).collect(Collectors.joining(", "));
            if (devices.stream().anyMatch(Device::active)) {
                return Check.pass(name, listed);
            }
            return Check.warn(
                    name,
                    devices.isEmpty()
                            ? "this host lists no RDMA or ISM device; load the adapter's driver, until `rdma link` shows it"
                            : "this host has no active device, only " + listed + "; bring its link up");
        } catch (IOException e) {
            return Check.unknown(name, e.getMessage() + "; see: smcr dev");
        }
    }

    private Check ueid() {
        String name = "smc-ueid";
        try {
            List<String> ueids = kernel.ueids();
            return ueids.isEmpty()
                    ? Check.warn(
                            name,
                            "this host has no UEID, which SMC version 2 needs; run on every host: smcr ueid add BROKERLAB")
                    : Check.pass(name, String.join(", ", ueids) + "; the brokers' hosts must have the same");
        } catch (IOException e) {
            return Check.unknown(name, e.getMessage() + "; see: smcr ueid show");
        }
    }

    private static Check ipVersion(ProtocolFamily family) {
        String name = "smc-ipv6";
        return family.equals(StandardProtocolFamily.INET)
                ? Check.pass(
                        name, "clients open IPv4 sockets; brokers under smc_run need -Djava.net.preferIPv4Stack=true")
                : Check.warn(
                        name,
                        "the brokers' address is IPv6, which SMC-R version 2 does not carry; give them IPv4 listeners");
    }
}
