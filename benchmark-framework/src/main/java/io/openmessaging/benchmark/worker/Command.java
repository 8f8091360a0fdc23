package io.openmessaging.benchmark.worker;

/** Something that a worker does for the coordinator. Commands and replies are plain data, so that they can travel. */
public sealed interface Command<R>
        permits BacklogCommand,
                CleanUpCommand,
                FaultCommand,
                RunCommand,
                MessagingCommand,
                OperationCommand,
                StreamCommand {
    R applyTo(LocalWorker station) throws Exception;

    /** The reply of a command that has nothing to say. */
    enum Done {
        DONE
    }
}
