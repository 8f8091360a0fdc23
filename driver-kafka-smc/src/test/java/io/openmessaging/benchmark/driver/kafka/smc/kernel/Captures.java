package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Real replies of the kernel; see the README beside them. */
public final class Captures {
    static final Path FOLDER = Path.of("src/test/resources/captures");

    private Captures() {}

    public static List<String> lines(String file) {
        try {
            return Files.readAllLines(FOLDER.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<byte[]> datagrams(String name) {
        return lines(name + ".hex").stream().map(HexFormat.of()::parseHex).toList();
    }

    public static List<SmcSocket> sockets(String name) throws IOException {
        return SmcSocket.dump((protocol, request) -> datagrams(name));
    }

    /** Answers only requests that are, byte for byte, those that the kernel answered. */
    public static Netlink generic(String name) {
        Map<String, List<byte[]>> replies = new HashMap<>();
        List<byte[]> current = new ArrayList<>();
        for (String line : lines(name + ".txt")) {
            String[] words = line.split(" ");
            if (words[1].equals("req")) {
                current = new ArrayList<>();
                replies.put(words[2], current);
            } else if (words[1].equals("rep")) {
                current.add(HexFormat.of().parseHex(words[2]));
            }
        }
        return (protocol, request) ->
                Objects.requireNonNull(replies.get(HexFormat.of().formatHex(request)));
    }
}
