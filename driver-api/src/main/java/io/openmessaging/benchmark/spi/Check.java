package io.openmessaging.benchmark.spi;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;

/** One finding on whether a run can start, or whether its numbers can be believed. The detail is plain words. */
public record Check(String name, Verdict verdict, String detail) {
    /** From best to worst. "Cannot tell" is {@code UNKNOWN}, with what would settle it, and never {@code PASS}. */
    public enum Verdict {
        @JsonProperty("pass")
        PASS,
        @JsonProperty("unknown")
        UNKNOWN,
        @JsonProperty("warn")
        WARN,
        @JsonProperty("fail")
        FAIL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Check pass(String name, String detail) {
        return new Check(name, Verdict.PASS, detail);
    }

    public static Check unknown(String name, String detail) {
        return new Check(name, Verdict.UNKNOWN, detail);
    }

    public static Check warn(String name, String detail) {
        return new Check(name, Verdict.WARN, detail);
    }

    public static Check fail(String name, String detail) {
        return new Check(name, Verdict.FAIL, detail);
    }
}
