package io.openmessaging.benchmark.driver.kafka.smc.kernel;

/** An ISM device, or one port of an RDMA device. */
public record Device(Mode mode, String name, boolean active) {
    @Override
    public String toString() {
        return name + " (" + mode + ", " + (active ? "active" : "down") + ")";
    }
}
