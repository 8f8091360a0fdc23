package io.openmessaging.benchmark.spi;

/**
 * A consumer that can stop taking messages and stay a member of its subscription. Others are paused by blocking in
 * their callback. Both methods are called from an engine thread, and must not block.
 */
public interface Pausable {
    void pause();

    void resume();
}
