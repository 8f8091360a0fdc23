package io.openmessaging.benchmark.config.value;

import io.openmessaging.benchmark.spi.Key;

/** The parts of a month's bill, each with the key that prices it. */
public enum Billed {
    MACHINES("machines", "machines", "perBrokerHour", "An hour of one broker's machine, in place of `perHour`."),
    CROSS_ZONE(
            "zones", "traffic between zones", "perGiBCrossZone", "A GiB between zones: both ends' charges together."),
    DISKS("disks", "disks", "perGiBMonthDisk", "A GiB on a broker's disk for a month."),
    STORE("store", "object storage", "perGiBMonthStore", "A GiB in the object store for a month."),
    PUTS("puts", "store PUTs", "perThousandPuts", "A thousand PUT requests to the object store."),
    GETS("gets", "store GETs", "perThousandGets", "A thousand GET requests to the object store.");

    private final String source;
    private final String words;
    private final String key;
    private final String description;

    Billed(String source, String words, String key, String description) {
        this.source = source;
        this.words = words;
        this.key = key;
        this.description = description;
    }

    /** What follows the {@code @} in the name of the part's figure. */
    public String source() {
        return source;
    }

    public String words() {
        return words;
    }

    public Key key() {
        return Key.of(key, Key.Type.NUMBER, description);
    }
}
