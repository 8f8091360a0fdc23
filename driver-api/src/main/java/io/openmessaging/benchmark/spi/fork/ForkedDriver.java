package io.openmessaging.benchmark.spi.fork;

import java.util.List;

/** What the forks have added to one driver's file. Found with {@link java.util.ServiceLoader}. */
public interface ForkedDriver {
    String driverClass();

    /** Classes that stand for this driver, by their names below OMB's package of drivers. */
    List<ForkKey<ForkKey.Edit>> classes();

    /** Translated for this driver only, since another may have keys of these names. A row may read the keys of later rows. */
    List<ForkKey<ForkKey.Edit>> keys();

    /** Keys that change the load, so that a driver without them must refuse them and not just warn. */
    List<String> decisiveKeys();
}
