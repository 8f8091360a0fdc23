package io.openmessaging.benchmark.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a sweep chooses by. Each of its runs saves it, so that the choice can be made again from the results alone.
 *
 * @param keys the swept keys that order the points, the weightiest first
 * @param figures the figure that decides among points that the keys leave level: one, or none
 * @param points all that were planned, whether or not they had to run
 * @param point the place among them of this run's
 * @param cases the conditions that a point must meet its objectives in; a lone empty name where the study has none
 * @param repeats the runs that a point can get in each case; as many again confirm a winner
 * @param frontier the figures whose trade-off is drawn
 */
public record Goal(
        List<Criterion> keys,
        List<Criterion> figures,
        List<Candidate> points,
        int point,
        List<String> cases,
        int repeats,
        List<Figure> frontier) {
    /** The name that a run's case has among its swept values. */
    public static final String CASE = "case";

    /** A figure of the summary, as measured in one case. */
    public record Figure(String name, String inCase) {}

    /** The case is empty for a swept key. */
    public record Criterion(String name, String inCase, boolean highest) {}

    /**
     * A point of the sweep.
     *
     * @param values by swept key, without the case
     * @param amounts what the values of the goal's keys come to, in their order
     * @param flags the arguments that set this point
     */
    public record Candidate(String variant, Map<String, String> values, List<Double> amounts, List<String> flags) {}

    public Optional<Figure> figure() {
        return figures.stream().findFirst().map(by -> new Figure(by.name(), by.inCase()));
    }

    public Goal at(int otherPoint) {
        return new Goal(keys, figures, points, otherPoint, cases, repeats, frontier);
    }

    /** The same for all runs of one choice. */
    public Goal shared() {
        return at(0);
    }

    public String caseOf(Placement placement) {
        return cases.contains("") ? "" : placement.swept().getOrDefault(CASE, "");
    }
}
