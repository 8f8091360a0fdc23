package io.openmessaging.benchmark.report.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run so far in a bounded number of moments: its last minutes by the second, and what came before more coarsely. */
final class History {
    static final int RECENT = 180;
    static final int EARLIER = 300;

    private static final double ROUNDING = 1e-6;

    private final List<Moment> earlier = new ArrayList<>();
    private final Deque<Moment> recent = new ArrayDeque<>();
    private @Nullable Moment open;
    private double earlierSeconds = 1;

    /** Returns whether this interval has made a second whole. */
    boolean add(Moment interval) {
        Moment second = open == null ? interval : open.followedBy(interval);
        if (second.seconds() < 1 - ROUNDING) {
            open = second;
            return false;
        }
        open = null;
        recent.add(second);
        if (recent.size() > RECENT) {
            addEarlier(recent.remove());
        }
        return true;
    }

    private void addEarlier(Moment second) {
        int last = earlier.size() - 1;
        if (last >= 0 && earlier.get(last).seconds() < earlierSeconds - ROUNDING) {
            earlier.set(last, earlier.get(last).followedBy(second));
            return;
        }
        if (earlier.size() == EARLIER) {
            for (int i = 0; i < EARLIER / 2; i++) {
                earlier.set(i, earlier.get(2 * i).followedBy(earlier.get(2 * i + 1)));
            }
            earlier.subList(EARLIER / 2, EARLIER).clear();
            earlierSeconds *= 2;
        }
        earlier.add(second);
    }

    /** In order of time. */
    List<Moment> moments() {
        List<Moment> all = new ArrayList<>(earlier);
        all.addAll(recent);
        return all;
    }
}
