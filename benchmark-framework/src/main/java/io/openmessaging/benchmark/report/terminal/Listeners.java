package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.run.recording.RunListener;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** Tells several listeners of each event, in the order given. */
public final class Listeners {
    private Listeners() {}

    /** A proxy, so that no event can be left out. */
    public static RunListener of(RunListener... listeners) {
        InvocationHandler tellAll = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.invoke(listeners, arguments);
            }
            try {
                for (RunListener listener : listeners) {
                    method.invoke(listener, arguments);
                }
                return null;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return (RunListener)
                Proxy.newProxyInstance(RunListener.class.getClassLoader(), new Class<?>[] {RunListener.class}, tellAll);
    }
}
