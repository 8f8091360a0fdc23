package io.openmessaging.benchmark.report.html;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import io.openmessaging.benchmark.report.html.traces.Traces;
import io.openmessaging.benchmark.study.ResultsFolder;
import io.openmessaging.benchmark.text.PropertiesText;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The page's templates, style and scripts, from the class path. */
final class Templates {
    private static final List<String> SCRIPTS = List.of(
            "basics.js", "marks.js", "options.js", "partitions.js", "export.js", "figure.js", "traces.js", "page.js");

    private static final ObjectMapper JSON = JsonMapper.builder()
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    private final Map<String, Template> compiled = new HashMap<>();

    /** A section as the page's template sees it. */
    record Part(String id, String title, String html) {}

    String page(String title, String byline, List<Part> sections, String tracesJson) {
        return page(
                title, Map.of("byline", byline, "sections", sections, "traces", tracesJson, "live", false), List.of());
    }

    String livePage(String title) {
        Map<String, String> live = Map.of("script", ResultsFolder.LIVE_SCRIPT, "html", resource("live.html"));
        return page(
                title,
                Map.of(
                        "byline",
                        "The page of a study under way",
                        "sections",
                        List.of(),
                        "traces",
                        json(Traces.NONE),
                        "live",
                        live),
                List.of("live.js"));
    }

    private String page(String title, Map<String, Object> content, List<String> ownScripts) {
        List<String> scripts = new ArrayList<>(List.of(chartLibrary()));
        Stream.concat(SCRIPTS.stream(), ownScripts.stream()).forEach(name -> scripts.add(resource(name)));
        Map<String, Object> all = new HashMap<>(content);
        all.putAll(Map.of("title", title, "style", resource("report.css"), "scripts", scripts));
        return template("page").execute(all);
    }

    String html(List<Block> blocks) {
        StringWriter out = new StringWriter();
        for (Block block : blocks) {
            if (!block.isEmpty()) {
                template(block.getClass().getSimpleName().toLowerCase(Locale.ROOT))
                        .execute(block, Map.of("inner", html(block.children())), out);
            }
        }
        return out.toString();
    }

    /** Safe inside a script element, whatever its strings hold. */
    static String json(Object value) {
        try {
            // Only '<' can end the element or open a comment in it, and JSON has it nowhere but in strings.
            return JSON.writeValueAsString(value).replace("<", "\\u003c");
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Template template(String name) {
        return compiled.computeIfAbsent(name, key -> Mustache.compiler().compile(resource(key + ".mustache")));
    }

    private static String chartLibrary() {
        String version = PropertiesText.parse(resource("/META-INF/maven/org.webjars.npm/echarts/pom.properties"))
                .get("version");
        return resource("/META-INF/resources/webjars/echarts/" + version + "/dist/echarts.min.js");
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Templates.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
