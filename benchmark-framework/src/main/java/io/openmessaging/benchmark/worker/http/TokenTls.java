package io.openmessaging.benchmark.worker.http;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.security.auth.x500.X500Principal;

/**
 * TLS from a token alone. A worker makes a throw-away key, and a certificate whose signature is an HMAC of that key
 * under the token. The coordinator checks it in the handshake, so it sends nothing to a peer that lacks the token.
 */
final class TokenTls extends X509ExtendedTrustManager {
    private static final String HMAC = "HmacSHA256";
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int UTC_TIME = 0x17;
    private static final int SEQUENCE = 0x30;

    /** TLS stacks present only certificates that name an algorithm which they know. */
    private static final byte[] ECDSA_WITH_SHA256 = HexFormat.of().parseHex("300a06082a8648ce3d040302");

    private final Mac mac;

    private TokenTls(Token token) throws GeneralSecurityException {
        mac = Mac.getInstance(HMAC);
        mac.init(new SecretKeySpec(token.stretch().getEncoded(), HMAC));
    }

    static SSLContext serving(Token token) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair pair = generator.generateKeyPair();
            return Tls.serving(pair.getPrivate(), new TokenTls(token).certify(pair.getPublic()));
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("this JVM cannot make a key for TLS", e);
        }
    }

    static SSLContext trusting(Token token) {
        try {
            return Tls.trusting(new TokenTls(token));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM cannot derive a key from the token", e);
        }
    }

    private synchronized byte[] proof(PublicKey key) {
        return mac.doFinal(key.getEncoded());
    }

    /** The JDK can read X.509 but not write it. Nothing looks at the names or the dates. */
    private X509Certificate certify(PublicKey key) throws CertificateException {
        byte[] name = new X500Principal("CN=Brokerlab").getEncoded();
        byte[] dates = der(SEQUENCE, time("700101000000Z"), time("491231235959Z"));
        byte[] content =
                der(SEQUENCE, der(INTEGER, new byte[] {1}), ECDSA_WITH_SHA256, name, dates, name, key.getEncoded());
        byte[] whole = der(SEQUENCE, content, ECDSA_WITH_SHA256, der(BIT_STRING, new byte[1], proof(key)));
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(whole));
    }

    private static byte[] time(String utc) {
        return der(UTC_TIME, utc.getBytes(StandardCharsets.US_ASCII));
    }

    /** For up to 255 bytes. */
    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 127) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        if (!MessageDigest.isEqual(chain[0].getSignature(), proof(chain[0].getPublicKey()))) {
            throw new CertificateException("its certificate was not made with this token");
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        checkServerTrusted(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkServerTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw new CertificateException("a coordinator has no clients");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
