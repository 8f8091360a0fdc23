package io.openmessaging.benchmark.driver.tiered.store;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.MetricSink;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;

/** Counts every attempt and every status, so that no retry hides inside a slow success. */
final class RequestCounter implements ExecutionInterceptor {
    private static final Metric REQUESTS = Metric.of("store.requests", "requests", Better.NEITHER, "store requests");
    private static final Metric RETRIES =
            Metric.of("store.retries", "requests", Better.LOWER, "retried store requests");
    private static final ExecutionAttribute<String> LAST_OUTCOME = new ExecutionAttribute<>("brokerlab.lastOutcome");

    private final MetricSink sink;

    RequestCounter(MetricSink sink) {
        this.sink = sink;
    }

    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes call) {
        String earlier = call.getAttribute(LAST_OUTCOME);
        sink.count(REQUESTS, 1);
        sink.count(RETRIES, earlier == null ? 0 : 1);
        if (earlier != null) {
            sink.error("retried " + call.getAttribute(SdkExecutionAttribute.OPERATION_NAME), earlier, 1);
        }
        call.putAttribute(LAST_OUTCOME, "no reply");
    }

    @Override
    public void afterTransmission(Context.AfterTransmission context, ExecutionAttributes call) {
        int status = context.httpResponse().statusCode();
        sink.count(Metric.of("store.status." + status, "replies", Better.NEITHER, "HTTP " + status + " replies"), 1);
        call.putAttribute(LAST_OUTCOME, "HTTP " + status);
    }
}
