package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium, driven over the WebDriver protocol. It can resolve no host name. */
final class Browser {
    static final String TAB = "\uE004";
    static final String ENTER = "\uE007";
    static final String ESCAPE = "\uE00C";
    static final String RIGHT = "\uE014";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Process driver;
    private String session;

    /** Skips the test where there is no browser, except in CI. */
    Browser(Path folder) throws Exception {
        Optional<Path> chromium = onPath("chromium", "chromium-browser", "google-chrome");
        Optional<Path> chromedriver = onPath("chromedriver");
        boolean found = chromium.isPresent() && chromedriver.isPresent();
        String need = "chromium and chromedriver must be on the PATH";
        assertThat(found || !"true".equals(System.getenv("CI"))).as(need).isTrue();
        assumeTrue(found, need);
        Path log = folder.resolve("chromedriver.log");
        driver = new ProcessBuilder(chromedriver.get().toString(), "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Matcher started = await().atMost(Duration.ofSeconds(60))
                    .until(() -> STARTED.matcher(Files.readString(log)), Matcher::find);
            session = "http://127.0.0.1:" + started.group(1) + "/session";
            session += "/"
                    + post("", capabilities(chromium.get())).get("sessionId").asText();
        } catch (Exception | AssertionError e) {
            kill();
            throw e;
        }
    }

    private static Optional<Path> onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static Map<String, ?> capabilities(Path chromium) {
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--window-size=1200,900",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND"));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        return Map.of(
                "capabilities",
                Map.of(
                        "alwaysMatch",
                        Map.of(
                                "goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags),
                                "goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"))));
    }

    /** Forgets the console and the requests of earlier pages. */
    void open(Path page) throws Exception {
        consoleProblems();
        requests();
        post("/url", Map.of("url", page.toUri().toString()));
    }

    /** Runs the body of a function in the page. */
    JsonNode run(String script) throws Exception {
        return post("/execute/sync", Map.of("script", script, "args", List.of()));
    }

    /** With the mouse, between two places at one height in the window. */
    void drag(int fromX, int toX, int y) throws Exception {
        post(
                "/actions",
                Map.of(
                        "actions",
                        List.of(Map.of(
                                "type",
                                "pointer",
                                "id",
                                "mouse",
                                "actions",
                                List.of(
                                        Map.of("type", "pointerMove", "x", fromX, "y", y),
                                        Map.of("type", "pointerDown", "button", 0),
                                        Map.of("type", "pointerMove", "x", toX, "y", y),
                                        Map.of("type", "pointerUp", "button", 0),
                                        Map.of("type", "pointerMove", "x", toX - 5, "y", y))))));
    }

    /** Presses each key in turn, on whatever has the focus. */
    void press(String... keys) throws Exception {
        List<Map<String, String>> strokes = Stream.of(keys)
                .flatMap(key -> Stream.of("keyDown", "keyUp").map(type -> Map.of("type", type, "value", key)))
                .toList();
        post("/actions", Map.of("actions", List.of(Map.of("type", "key", "id", "keyboard", "actions", strokes))));
    }

    /** Lays pages out at this width, for {@code screen} or {@code print}. */
    void emulate(int width, String media) throws Exception {
        Map<String, ?> size = Map.of("width", width, "height", 844, "deviceScaleFactor", 1, "mobile", false);
        post("/goog/cdp/execute", Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", size));
        post("/goog/cdp/execute", Map.of("cmd", "Emulation.setEmulatedMedia", "params", Map.of("media", media)));
    }

    /** Presses the button, and takes what the browser would have saved. */
    String export(String section, String format) throws Exception {
        String url = run("""
                let saved;
                HTMLAnchorElement.prototype.click = function () { saved = this.href; };
                document.querySelector('%s button[title="Save as %s"]').click();
                return saved;
                """.formatted(section, format)).asText();
        return URLDecoder.decode(url, StandardCharsets.UTF_8);
    }

    /** And those that opening them brings. */
    void openFolds() throws Exception {
        String script = """
                const folds = [...document.querySelectorAll('details:not([open])')];
                return Promise.all(folds.map(fold => new Promise(opened => {
                  fold.addEventListener('toggle', opened);
                  fold.open = true;
                }))).then(() => folds.length);
                """;
        int opened;
        do {
            opened = run(script).asInt();
        } while (opened > 0);
    }

    List<String> consoleProblems() throws Exception {
        return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    /** Every address asked for, other than data that the page holds. */
    List<String> requests() throws Exception {
        List<String> addresses = new ArrayList<>();
        for (String entry : post("/se/log", Map.of("type", "performance")).findValuesAsText("message")) {
            JsonNode event = JSON.readTree(entry).get("message");
            if (event.get("method").asText().equals("Network.requestWillBeSent")) {
                addresses.add(event.at("/params/request/url").asText());
            }
        }
        addresses.removeIf(address -> address.startsWith("data:") || address.startsWith("chrome"));
        return addresses;
    }

    private JsonNode post(String path, Object body) throws Exception {
        return send(HttpRequest.newBuilder(URI.create(session + path))
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body))));
    }

    private JsonNode send(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body()).get("value");
    }

    void close() throws Exception {
        try {
            send(HttpRequest.newBuilder(URI.create(session)).DELETE());
        } finally {
            kill();
        }
    }

    private void kill() {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly();
    }
}
