package io.openmessaging.benchmark.config.secret;

import io.openmessaging.benchmark.text.SecretNames;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks the secrets in a shell command, and leaves enough of it that its author can run it again. */
public final class CommandMask {
    private static final String VALUE = "('[^']*+'|\"[^\"]*+\"|[^\\s'\";&|]++)";

    /** An option and the word after it. */
    private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--?([\\w.-]++)[\\h=]++(?=" + VALUE + ")");

    /** What follows a header's name or scheme, a password that is joined to its option, and a word that looks random. */
    private static final Pattern BY_FORM = Pattern.compile(
            "(?i:(?<=bearer |basic |key: |token: |secret: |password: ))(?!\\$)[^\\s'\";&|]++|(?<=\\h-p)(?!\\$)[^\\s'\";&|]{4,}+"
                    + "|(?<![\\w+$])(?=\\w{0,99}\\d)(?=\\w{0,99}[A-Za-z])[A-Za-z\\d+]{16,}+=*+");

    private CommandMask() {}

    /** A reference to a variable stays, since it holds no secret itself. */
    public static String of(String command, Secrets known) {
        StringBuilder shown = new StringBuilder();
        Matcher option = OPTION.matcher(command);
        int copied = 0;
        while (option.find()) {
            if (option.start() >= copied && holdsSecret(option.group(1), option.group(2))) {
                shown.append(command, copied, option.start(2)).append(Fingerprints.MASK);
                copied = option.end(2);
            }
        }
        shown.append(command, copied, command.length());
        return known.scrub(BY_FORM.matcher(shown).replaceAll(Fingerprints.MASK));
    }

    private static boolean holdsSecret(String option, String value) {
        if (value.matches("\"?\\$\\{?\\w+}?\"?|-.*")) {
            return false;
        }
        return SecretNames.mayBeSecret(option)
                || (option.equals("p") && !Secrets.isAmount(value))
                || (option.matches("u|user") && value.contains(":"));
    }
}
