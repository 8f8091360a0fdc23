package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.text.SecretNames;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One override of a workload key ({@code producerRate}) or a driver key ({@code driver.producerConfig.acks}). An empty
 * value removes a key, and gives a property the empty value.
 *
 * @param place the flag or the line that asked for it
 * @param structure in place of the value, where that is a list or a map
 */
public record Assignment(
        String key, String value, Place place, @Nullable Node structure) {
    private static final String DRIVER = "driver.";
    private static final Pattern OF_STREAM = Pattern.compile("(?is)streams\\.([^.]+)\\.?(.*)");

    public Assignment(String key, String value, Place place) {
        this(key, value, place, null);
    }

    /** From a file. */
    public static Assignment of(String key, Node written) {
        return written instanceof Node.Scalar scalar
                ? new Assignment(key, scalar.text(), written.place())
                : new Assignment(key, "", written.place(), written);
    }

    /** Reads the {@code KEY=VALUE} that follows a flag. */
    public static Assignment parse(String flag, String text) {
        int equals = text.indexOf('=');
        if (equals < 0 || text.substring(0, equals).isBlank()) {
            // What follows the key may be a secret.
            String start = text.replaceFirst("(?s)[^\\p{L}\\d._-].*", "");
            throw new BadInputException(
                    (flag + " " + Secrets.maskName(start)).strip() + ": write KEY=VALUE, with no space around the =");
        }
        String key = text.substring(0, equals).strip();
        return new Assignment(key, text.substring(equals + 1).strip(), Place.of(flag + " " + Secrets.maskName(key)));
    }

    public Node node() {
        return structure == null ? Node.Scalar.of(value, place) : structure;
    }

    /** Replaces each value that starts with {@code =}, except in a name or a secret. */
    public Assignment withFormulas(UnaryOperator<String> evaluation) {
        if (path().equalsIgnoreCase("name") || SecretNames.isSecret(key)) {
            return this;
        }
        UnaryOperator<String> change = text -> text.startsWith("=") ? evaluation.apply(text.substring(1)) : text;
        return new Assignment(key, change.apply(value), place, structure == null ? null : structure.withTexts(change));
    }

    /** The stream that a key such as {@code streams.orders.producerRate} names. */
    public Optional<String> stream() {
        Matcher parts = OF_STREAM.matcher(key);
        return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
    }

    /** Without the stream's name, if it has one. */
    public Assignment withinStream() {
        Matcher parts = OF_STREAM.matcher(key);
        return parts.matches() ? new Assignment(parts.group(2), value, place, structure) : this;
    }

    public boolean isForDriver() {
        return withinStream().key.regionMatches(true, 0, DRIVER, 0, DRIVER.length());
    }

    /** The key as it stands in its resolved file. */
    public String path() {
        return isForDriver()
                ? stream().map(name -> StreamOverrides.KEY + "." + name + ".").orElse("")
                        + withinStream().key.substring(DRIVER.length())
                : key;
    }

    /** Only the key, since the value may be secret. */
    @Override
    public String toString() {
        return key;
    }
}
