package io.openmessaging.benchmark.spi.fork;

import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A key or a class name of one of OMB's forks, and what becomes of it.
 *
 * @param meaning as the manual shows it
 */
public record ForkKey<E extends ForkKey.Edit>(String name, String forks, String meaning, Consumer<E> effect) {
    /** The file, with this key taken out. A value that cannot be read throws an {@link IllegalArgumentException}. */
    public interface Edit {
        double number();

        boolean isOn();

        /** Another key's number. */
        double numberOf(String other, double fallback);

        /** Says it under our key. */
        void rename(String ours, double value);

        void remove(String other);

        /** Adds a property to a block, unless the block sets it. */
        void putPropertyIfAbsent(String block, String name, String value);

        void warn(String message);

        void ignore(String reason);

        void refuse(String message);
    }

    public static <E extends Edit> ForkKey<E> ignored(String name, String forks, String reason) {
        return new ForkKey<>(name, forks, "Ignored, with a warning: " + reason, edit -> edit.ignore(reason));
    }

    public static <E extends Edit> ForkKey<E> lacking(String name, String forks, Predicate<E> inUse, String reason) {
        return new ForkKey<>(name, forks, "Refused when in use: " + reason, edit -> {
            if (inUse.test(edit)) {
                edit.refuse(reason);
            }
        });
    }
}
