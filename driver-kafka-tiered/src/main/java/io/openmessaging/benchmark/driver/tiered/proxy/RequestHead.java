package io.openmessaging.benchmark.driver.tiered.proxy;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** The request line and headers of one HTTP/1.1 request, as sent, and where its body ends. */
final class RequestHead {
    private static final int LONGEST = 64 * 1024;

    private final String text;

    private RequestHead(String text) {
        this.text = text;
    }

    /** Throws {@link EOFException} when the client has hung up. */
    static RequestHead read(InputStream in) throws IOException {
        StringBuilder text = new StringBuilder();
        String line;
        do {
            line = line(in);
            text.append(line);
            if (text.length() > LONGEST) {
                throw new ProtocolException("The headers are too long");
            }
        } while (!line.isBlank());
        return new RequestHead(text.toString());
    }

    void writeTo(OutputStream out) throws IOException {
        write(text, out);
    }

    /** A reply to HEAD has no body. */
    boolean isHead() {
        return text.startsWith("HEAD ");
    }

    /** Whether the client holds its body back until it hears from the server. */
    boolean expectsContinue() {
        return header("expect").isPresent();
    }

    void copyBody(InputStream in, OutputStream out, byte[] buffer) throws IOException {
        if (header("transfer-encoding").isEmpty()) {
            copy(in, out, length(header("content-length").orElse("0"), 10), buffer);
            return;
        }
        for (long size = chunkSize(in, out); size > 0; size = chunkSize(in, out)) {
            copy(in, out, size + "\r\n".length(), buffer);
        }
        // Trailers have the form of headers.
        read(in).writeTo(out);
    }

    private Optional<String> header(String name) {
        return text.lines()
                .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
                .map(line -> line.substring(name.length() + 1))
                .findFirst();
    }

    private static long chunkSize(InputStream in, OutputStream out) throws IOException {
        String line = line(in);
        write(line, out);
        return length(line.split(";", 2)[0], 16);
    }

    private static long length(String digits, int radix) throws ProtocolException {
        if (!digits.strip().matches(radix == 16 ? "\\p{XDigit}{1,15}" : "\\d{1,18}")) {
            throw new ProtocolException("A length is not a number");
        }
        return Long.parseLong(digits.strip(), radix);
    }

    private static void copy(InputStream in, OutputStream out, long bytes, byte[] buffer) throws IOException {
        for (long left = bytes; left > 0; ) {
            int read = in.read(buffer, 0, (int) Math.min(buffer.length, left));
            if (read < 0) {
                throw new EOFException();
            }
            out.write(buffer, 0, read);
            left -= read;
        }
    }

    /** With its line ending. */
    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        while (line.length() <= LONGEST) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
            if (next == '\n') {
                return line.toString();
            }
        }
        throw new ProtocolException("A line is too long");
    }

    private static void write(String text, OutputStream out) throws IOException {
        out.write(text.getBytes(StandardCharsets.ISO_8859_1));
    }
}
