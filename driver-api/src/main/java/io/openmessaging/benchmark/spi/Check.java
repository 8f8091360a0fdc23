package io.openmessaging.benchmark.spi;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** One finding on whether a run can start, or whether its numbers can be believed. The detail is for people only. */
public record Check(String name, Verdict verdict, String detail, List<Finding> findings) {
    /** What a check found that later decisions rest on. */
    public enum Finding {
        /** The latencies describe a queue, since the target rate was not kept. */
        SATURATED,
        /** The producers kept their rate, and the consumers did not. */
        CONSUMERS_BEHIND,
        /** The rate that a search found did not stand up to the measured time. */
        CAPACITY_DISPROVED,
        /** The measured time began before the JVMs and the system were warm. */
        COLD,
        /** Other programs, or the hypervisor, took enough of a measured host to matter. */
        SHARED_HOST,
        /** Our own side was a limit. */
        GENERATOR_LIMITED,
        /** The run was on an emulated CPU. */
        EMULATED
    }

    /** From best to worst. "Cannot tell" is {@code UNKNOWN}, with what would settle it, and never {@code PASS}. */
    public enum Verdict {
        PASS,
        UNKNOWN,
        WARN,
        FAIL;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Check(String name, Verdict verdict, String detail) {
        this(name, verdict, detail, List.of());
    }

    public Check finding(Finding... found) {
        return new Check(name, verdict, detail, List.of(found));
    }

    /** The same verdict and findings in other words. */
    public Check saying(String words) {
        return new Check(name, verdict, words, findings);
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
