package io.openmessaging.benchmark.config.workload;

import com.sigpwned.chardet4j.Chardet;
import io.openmessaging.benchmark.config.BadInputException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts a text file into payloads. Only what an editor adds is dropped: line ends, blank lines and byte-order marks. */
final class PayloadLines {
    /** UTF-8's mark, which files joined with cat have in the middle too, and the Ctrl-Z that DOS tools end a file with. */
    private static final Pattern MARKS = Pattern.compile("^(?:\u00EF\u00BB\u00BF)+|^\u001A$");

    private PayloadLines() {}

    static List<byte[]> of(byte[] file, String name) {
        // Latin-1 maps each byte to itself, so text in any encoding of single bytes stays as it is.
        String text = new String(file, StandardCharsets.ISO_8859_1);
        if (text.startsWith("\u00FF\u00FE") || text.startsWith("\u00FE\u00FF") || text.lastIndexOf(0, 1) >= 0) {
            byte[] utf8 = Chardet.decode(file, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
            text = new String(utf8, StandardCharsets.ISO_8859_1);
        }
        if (text.indexOf(0) >= 0) {
            throw new BadInputException(
                    name
                            + " is not text; unpack it if it is compressed, or give binary messages as a folder of files in payloadFile");
        }
        List<byte[]> lines = text.lines()
                .map(line -> MARKS.matcher(line).replaceFirst(""))
                .filter(line -> !line.isBlank())
                .map(line -> line.getBytes(StandardCharsets.ISO_8859_1))
                .toList();
        if (lines.isEmpty()) {
            throw new BadInputException(name + " has only blank lines; write a message on each line");
        }
        if (new String(lines.get(0), StandardCharsets.ISO_8859_1).strip().matches("\\[|\\[?\\s*\\{")) {
            throw new BadInputException(name + " is JSON that is spread over several lines, so no line is a message;"
                    + " put each message on one line, as jq -c does (jq -c '.[]' for an array)");
        }
        return lines;
    }
}
