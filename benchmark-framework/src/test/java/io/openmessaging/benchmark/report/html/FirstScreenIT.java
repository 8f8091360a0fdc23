package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.openmessaging.benchmark.result.RunResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The question and its answer need no scrolling, on a desk or on a phone. */
@Tag("long")
class FirstScreenIT extends InBrowser {
    private static final int SCREEN_HEIGHT = 720;

    @Test
    void eachShippedStudyShowsItsQuestionItsAnswerAndThatItIsAMiniature() throws Exception {
        Map<String, List<RunResult>> studies = Map.of(
                "quickstart", StudyResults.quickstart(),
                "flush", StudyResults.flush(),
                "scaling", StudyResults.scaling(1),
                "tiered", StudyResults.tiered(3),
                "smc", StudyResults.smc(false),
                "price", StudyResults.pricePerformance(0));

        for (Map.Entry<String, List<RunResult>> study : studies.entrySet()) {
            browser.open(MadeUpStudies.write(folder.resolve(study.getKey() + ".html"), study.getValue()));
            for (int width : List.of(1280, 390)) {
                browser.emulate(width, "screen");
                JsonNode bottoms = browser.run("""
                            return ['.question', '.headline', '.callout'].map(kind =>
                              document.querySelector('#answer ' + kind).getBoundingClientRect().bottom);
                            """);
                assertThat(bottoms.valueStream().map(JsonNode::asInt))
                        .as("%s at %d px", study.getKey(), width)
                        .isSorted()
                        .allMatch(bottom -> bottom > 0 && bottom <= SCREEN_HEIGHT);
            }
        }
    }
}
