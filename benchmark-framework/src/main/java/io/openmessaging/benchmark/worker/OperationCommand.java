package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.load.operation.OperationLoad;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.spi.operation.OperationDriver;
import java.util.concurrent.ExecutionException;

/** The commands that set up and clean up a load of operations. */
public sealed interface OperationCommand<R> extends Command<R> {
    /** Returns when the operation is prepared and its client warm. */
    record Prepare(Operation.Share share) implements OperationCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException, ExecutionException {
            Session session = station.session();
            OperationLoad load =
                    session.load(OperationLoad.class, time -> new OperationLoad(driver(station), share, time));
            session.add(load.probe());
            load.prepare();
            return Done.DONE;
        }
    }

    record WarmingUp(boolean on) implements OperationCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) throws InterruptedException, ExecutionException {
            ((OperationLoad) station.session().load()).warmingUp(on);
            return Done.DONE;
        }
    }

    record Delete(String run) implements OperationCommand<Done> {
        @Override
        public Done applyTo(LocalWorker station) {
            driver(station).deleteRun(run);
            return Done.DONE;
        }
    }

    private static OperationDriver driver(LocalWorker station) {
        if (station.session().driver() instanceof OperationDriver driver) {
            return driver;
        }
        throw new BenchmarkException("this driver performs no operations");
    }
}
