package io.openmessaging.benchmark.report.html;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** One browser for all the tests of a class. */
abstract class InBrowser {
    @TempDir
    static Path folder;

    static Browser browser;

    @BeforeAll
    static void startBrowser() throws Exception {
        browser = new Browser(folder);
    }

    @AfterAll
    static void stopBrowser() throws Exception {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }
}
