package io.openmessaging.benchmark.spi;

/**
 * A consumer that can stop taking messages and stay a member of its subscription. Others are paused by blocking in
 * their callback. All methods are called from an engine thread, and must not block.
 */
public interface Pausable {
    void pause();

    /**
     * For a consumer that must first do something slow, such as join its group again. Called once an interval until all
     * consumers say yes, and only then does the clock of the drain start. Nothing may be delivered before the resume.
     */
    default boolean readyToResume() {
        return true;
    }

    void resume();
}
