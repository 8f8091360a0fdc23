package io.openmessaging.benchmark.driver.kafka;

/**
 * One attribute of one MBean that is read from every broker, each interval. A broker without the bean is passed over.
 *
 * @param cumulative whether the attribute only grows, like a meter's {@code Count}
 */
public record BrokerMetric(String name, String unit, String bean, String attribute, boolean cumulative) {

    /** A meter's {@code Count}, as a counter summed over the cluster. Left out while any broker does not answer. */
    public static BrokerMetric meter(String name, String unit, String bean) {
        return new BrokerMetric(name, unit, bean, "Count", true);
    }

    /** A gauge's {@code Value}, as one gauge for each broker: {@code name@broker-N}. */
    public static BrokerMetric gauge(String name, String unit, String bean) {
        return new BrokerMetric(name, unit, bean, "Value", false);
    }
}
