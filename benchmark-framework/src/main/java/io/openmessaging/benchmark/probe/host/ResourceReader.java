package io.openmessaging.benchmark.probe.host;

import java.io.IOException;
import java.util.Map;

/** Reads one kind of resource of a host. One that throws is noted in the host's facts, and the others go on. */
interface ResourceReader {

    void sample(Readings host, Map<String, String> facts) throws IOException;
}
