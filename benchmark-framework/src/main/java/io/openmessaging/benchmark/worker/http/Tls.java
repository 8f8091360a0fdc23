package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.PrivateAuthorities;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/** TLS from PEM files. */
public final class Tls {
    private static final Pattern KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END");
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");
    private static final char[] NO_PASSWORD = {};

    private Tls() {}

    /** For a worker: its certificate, followed by any intermediate ones, and its key. */
    public static SSLContext serving(Path certificates, Path key) {
        Certificate[] chain = certificates(certificates);
        try {
            return serving(key(key, chain[0]), chain);
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new BadInputException(
                    key + ": cannot be used as the key of " + certificates + ": " + BenchmarkException.describe(e));
        }
    }

    static SSLContext serving(PrivateKey key, Certificate... chain) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("worker", key, NO_PASSWORD, chain);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, NO_PASSWORD);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    /** For a coordinator: trusts these certificates and no others. */
    public static SSLContext trusting(Path certificates) {
        try {
            return trusting(PrivateAuthorities.in(certificates));
        } catch (GeneralSecurityException | BenchmarkException e) {
            throw new BadInputException("--workers-ca: " + e.getMessage());
        }
    }

    static SSLContext trusting(TrustManager... trust) throws GeneralSecurityException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust, null);
        return context;
    }

    private static Certificate[] certificates(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            Certificate[] read = CertificateFactory.getInstance("X.509")
                    .generateCertificates(in)
                    .toArray(Certificate[]::new);
            if (read.length == 0) {
                throw new IOException("it is empty");
            }
            return read;
        } catch (GeneralSecurityException | IOException e) {
            throw new BadInputException(file + ": no certificate can be read (" + BenchmarkException.describe(e)
                    + "); give a PEM file with BEGIN CERTIFICATE");
        }
    }

    private static PrivateKey key(Path file, Certificate certificate) throws IOException, GeneralSecurityException {
        Matcher pem = KEY.matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
        if (!pem.find()) {
            throw new BadInputException(
                    file + ": this is not an unencrypted PKCS #8 key; convert it with: openssl pkcs8 -topk8 -nocrypt");
        }
        String algorithm = certificate.getPublicKey().getAlgorithm();
        PrivateKey key = KeyFactory.getInstance(algorithm)
                .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
        // A key that does not fit would otherwise show only as a failed handshake on another host.
        Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(algorithm, algorithm));
        signature.initSign(key);
        signature.update((byte) 0);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        signature.update((byte) 0);
        if (!signature.verify(signed)) {
            throw new BadInputException(file + ": this key belongs to another certificate; give the matching pair");
        }
        return key;
    }
}
