package io.openmessaging.benchmark.driver.tiered.proxy;

import com.beust.jcommander.JCommander;
import com.beust.jcommander.Parameter;
import com.beust.jcommander.ParameterException;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.child.FreePorts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** {@code bin/benchmark-store-proxy}: the fault proxy on its own, between real brokers and a real store. */
public final class ProxyMain {
    private static final int BAD_INPUT = 2;

    @Parameter(names = "--store", required = true, description = "The store's endpoint, such as http://minio:9000.")
    private String store = "";

    @Parameter(names = "--bind", description = "The address that clients connect to.")
    private String bind = FreePorts.HOST;

    @Parameter(names = "--port", description = "The port that clients connect to, with plain HTTP.")
    private int port = 9100;

    @Parameter(names = "--control-port", description = "The loopback port that switches the faults.")
    private int controlPort = 9101;

    @Parameter(names = "--ca-file", description = "A PEM file of the authorities to trust for an https store.")
    private @Nullable Path caFile;

    @Parameter(
            names = {"-h", "--help"},
            help = true,
            description = "Print this text.")
    private boolean help;

    private ProxyMain() {}

    /** Returns when the proxy listens; its threads keep the JVM alive. */
    public static void main(String[] arguments) {
        ProxyMain flags = new ProxyMain();
        JCommander parser = JCommander.newBuilder()
                .programName("bin/benchmark-store-proxy")
                .expandAtSign(false)
                .addObject(flags)
                .build();
        try {
            parser.parse(arguments);
            if (flags.help) {
                parser.usage();
            } else {
                flags.listen();
            }
        } catch (ParameterException | BenchmarkException e) {
            exit(e.getMessage() + "; see --help");
        } catch (IOException | IllegalArgumentException e) {
            exit("cannot listen (" + BenchmarkException.describe(e) + "); check --bind, --port and --control-port");
        }
    }

    private void listen() throws IOException {
        StoreSettings.endpointFault(store).ifPresent(fault -> {
            throw new BenchmarkException("--store: " + fault);
        });
        FaultProxy proxy = new FaultProxy(
                new InetSocketAddress(InetAddress.getAllByName(bind)[0], port),
                new Upstream(URI.create(store), caFile));
        ProxyControl control = new ProxyControl(proxy, controlPort);
        System.out.println("Relaying http://" + bind + ":" + proxy.port() + " to " + store
                + "; switch faults at http://" + FreePorts.HOST + ":" + control.port());
    }

    @SuppressWarnings("SystemExitOutsideMain")
    private static void exit(String message) {
        System.err.println("Error: " + message);
        System.exit(BAD_INPUT);
    }
}
