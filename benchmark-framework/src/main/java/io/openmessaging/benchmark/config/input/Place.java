package io.openmessaging.benchmark.config.input;

/**
 * Where a value was written.
 *
 * @param source a file as the user named it, or a flag
 * @param line from 1; 0 for a flag or a whole file
 */
public record Place(String source, int line) {
    public static Place of(String source) {
        return new Place(source, 0);
    }

    /** Whether the value was typed on the command line. */
    public boolean isFlag() {
        return source.startsWith("--");
    }

    Place linesDown(int lines) {
        return line == 0 ? this : new Place(source, line + lines);
    }

    @Override
    public String toString() {
        return line == 0 ? source : source + ":" + line;
    }
}
