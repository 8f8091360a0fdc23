package io.openmessaging.benchmark.config;

/**
 * One override of a workload key ({@code producerRate}) or a driver key ({@code driver.producerConfig.acks}). An empty
 * value removes a key, and gives a property the empty value.
 *
 * @param place the flag or the line that asked for it
 */
public record Assignment(String key, String value, Place place) {
    private static final String DRIVER = "driver.";

    /** Reads the {@code KEY=VALUE} that follows a flag. */
    public static Assignment parse(String flag, String text) {
        int equals = text.indexOf('=');
        if (equals < 0 || text.substring(0, equals).isBlank()) {
            // What follows the key may be a secret.
            String start = text.replaceFirst("(?s)[^\\p{L}\\d._-].*", "");
            throw new BadInputException((flag + " " + start).strip() + ": write KEY=VALUE, with no space around the =");
        }
        String key = text.substring(0, equals).strip();
        return new Assignment(key, text.substring(equals + 1).strip(), Place.of(flag + " " + key));
    }

    boolean isForDriver() {
        return key.regionMatches(true, 0, DRIVER, 0, DRIVER.length());
    }

    /** The key as it stands in its file. */
    String path() {
        return isForDriver() ? key.substring(DRIVER.length()) : key;
    }

    /** {@code KEY=VALUE}, with secrets masked. */
    @Override
    public String toString() {
        return key + "=" + Secrets.mask(key, value);
    }
}
