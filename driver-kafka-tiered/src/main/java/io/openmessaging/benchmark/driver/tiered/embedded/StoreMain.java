package io.openmessaging.benchmark.driver.tiered.embedded;

import io.openmessaging.benchmark.driver.tiered.proxy.FaultProxy;
import io.openmessaging.benchmark.driver.tiered.proxy.ProxyControl;
import io.openmessaging.benchmark.driver.tiered.proxy.Upstream;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ChildMain;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.text.PropertiesText;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.BlobStore;
import org.gaul.s3proxy.nio2blob.FilesystemNio2BlobStore;

/** Runs in the child JVM. Arguments: the request's file, the folder for objects, and the file to write when ready. */
public final class StoreMain {
    private StoreMain() {}

    public static void main(String[] arguments) throws Exception {
        Settings request = new Settings(PropertiesText.parse(Files.readString(Path.of(arguments[0]))));
        String loopback = "http://" + FreePorts.HOST + ":";
        BlobStore files = new FilesystemNio2BlobStore(arguments[1]);
        files.createContainer(request.text("bucket").orElseThrow());
        S3Proxy server = S3Proxy.builder()
                .blobStore(files)
                .endpoint(URI.create(loopback + 0))
                .awsAuthentication(
                        AuthenticationType.AWS_V2_OR_V4,
                        request.text("accessKey").orElseThrow(),
                        request.text("secretKey").orElseThrow())
                .build();
        server.start();
        FaultProxy proxy =
                new FaultProxy(FreePorts.address(0), new Upstream(URI.create(loopback + server.getPort()), null));
        ProxyControl control = new ProxyControl(proxy, 0);

        ChildMain.announce(
                Path.of(arguments[2]),
                Map.of(
                        "server",
                        "S3Proxy " + S3Proxy.class.getPackage().getImplementationVersion(),
                        Probe.STAND_IN,
                        "S3Proxy on this machine for the object store",
                        EmbeddedStore.ENDPOINT,
                        loopback + proxy.port(),
                        EmbeddedStore.CONTROL,
                        loopback + control.port()));
    }
}
