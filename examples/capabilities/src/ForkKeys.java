package capabilities;

import io.openmessaging.benchmark.spi.fork.ForkKey;
import io.openmessaging.benchmark.spi.fork.ForkedDriver;
import java.util.List;

/**
 * A {@code ForkedDriver} service translates the keys and class names that a fork has added to your driver's file.
 */
class ForkKeys implements ForkedDriver {
    @Override
    public String driverClass() {
        return "com.example.MyDriver";
    }

    @Override
    public List<ForkKey<ForkKey.Edit>> classes() {
        return List.of();
    }

    @Override
    public List<ForkKey<ForkKey.Edit>> keys() {
        return List.of(new ForkKey<>("replicas", "A fork", "`copies`", edit -> edit.rename("copies", edit.number())));
    }

    @Override
    public List<String> decisiveKeys() {
        return List.of();
    }
}
