package io.openmessaging.benchmark.result.read;

import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds a record that was read from a file to its nullness annotations, which Jackson ignores. */
public final class RequiredFields {
    private RequiredFields() {}

    /** Throws an {@link IllegalArgumentException} that names the first field that is missing. */
    public static void check(Record read, String path) {
        for (RecordComponent field : read.getClass().getRecordComponents()) {
            try {
                check(field.getAccessor().invoke(read), field.getAnnotatedType(), path + field.getName());
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static void check(@Nullable Object value, AnnotatedType type, String path) {
        if (value == null && !type.isAnnotationPresent(Nullable.class)) {
            throw new IllegalArgumentException("it lacks " + path);
        } else if (value instanceof Record inner) {
            check(inner, path + ".");
        } else if (type instanceof AnnotatedParameterizedType generic) {
            AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
            if (value instanceof Map<?, ?> map) {
                map.forEach((key, item) -> check(item, arguments[1], path + "." + key));
            } else if (value instanceof Collection<?> items) {
                items.forEach(item -> check(item, arguments[0], path));
            }
        }
    }
}
