package io.openmessaging.benchmark.spi.fault;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * Whether a fault was seen to happen, by something other than what caused it.
 *
 * @param evidence what was seen or missed, as a clause with no full stop, such as {@code broker 2 left and came back}
 */
public record Proof(Verdict verdict, String evidence) {
    public enum Verdict {
        @JsonProperty("happened")
        HAPPENED,
        @JsonProperty("no-effect")
        NO_EFFECT,
        @JsonProperty("unknown")
        UNKNOWN
    }

    public static Proof happened(String evidence) {
        return new Proof(Verdict.HAPPENED, evidence);
    }

    public static Proof noEffect(String evidence) {
        return new Proof(Verdict.NO_EFFECT, evidence);
    }

    public static Proof unknown(String evidence) {
        return new Proof(Verdict.UNKNOWN, evidence);
    }
}
