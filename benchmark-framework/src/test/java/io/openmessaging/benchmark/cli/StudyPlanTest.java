package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyPlanTest {
    private Console console;

    @BeforeEach
    void writeFiles(@TempDir Path folder) throws IOException {
        console = new Console(folder);
        String workload = "subscriptionsPerTopic: 0\nmessageSize: 100\nproducerRate: 1000\n";
        console.write("w.yaml", workload + "testDuration: 1s");
        console.write("lists.yaml", workload + "testDurationMinutes: [1, 2]\ntopics: [3, 4]");
        console.write("a.yaml", "acks: 0\nharmlessKeys: acks\ndriverClass: " + SinkDriver.class.getName());
        console.write("s/b.yaml", "driverClass: " + SinkDriver.class.getName());
        console.write("s/study.yaml", """
                drivers: b.yaml
                duration: 1m
                parameters: {brokers: 3, link: 8Mbit/s}
                set:
                  partitionsPerTopic: = brokers
                parts:
                  writes:
                    workloads:
                      - messageSize: 1000
                        subscriptionsPerTopic: 0
                        producerRate: = link * brokers * 50%
                    sweep: {brokers: [1, 2, 4]}
                    quick:
                      sweep: {brokers: [1, 2]}
                  acks:
                    drivers: [../a.yaml]
                    workloads: [../w.yaml]
                    variants:
                      plain:
                      safe: {driver: {acks: all}, topics: = brokers - 1}
                quick:
                  duration: 2s
                """);
    }

    private List<String> plan(String line, String... paths) throws IOException {
        return console.plan(line)
                .valueStream()
                .map(run -> Stream.of(paths)
                        .map(path -> run.at(path.startsWith("/") ? path : "/workload/" + path)
                                .asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    @Test
    void repeatsAlternateInDirectionWithTheSystemsSideBySide() throws IOException {
        assertThat(plan("-d a.yaml,s/b.yaml w.yaml --sweep topics=1,2 --repeats 2", "topics", "/driver/name"))
                .containsExactly("1 a", "1 b", "2 a", "2 b", "2 b", "2 a", "1 b", "1 a");
    }

    @Test
    void listsInAWorkloadAreSweepsThatFlagsReplace() throws IOException {
        assertThat(plan("-d a.yaml lists.yaml", "testDuration", "topics"))
                .containsExactly("1m 3", "1m 4", "2m 3", "2m 4");
        assertThat(plan("-d a.yaml lists.yaml --duration 5s --sweep topics=7,8", "testDuration", "topics"))
                .containsExactly("5s 7", "5s 8");
    }

    @Test
    void partsHaveTheirOwnDriversSweepsAndDerivedValues() throws IOException {
        assertThat(plan("study s/study.yaml", "name", "partitionsPerTopic", "producerRate", "topics", "/driver/acks"))
                .containsExactly(
                        "writes 1 500 1 ", "writes 2 1000 1 ", "writes 4 2000 1 ", "w 3 1000 1 0", "w 3 1000 2 all");
    }

    @Test
    void quickOverridesTheFileAndFlagsOverrideBoth() throws IOException {
        assertThat(plan("study s/study.yaml --quick --part writes --set link=16Mbit/s", "testDuration", "producerRate"))
                .containsExactly("2s 1000", "2s 2000");
        assertThat(plan(
                        "study s/study.yaml --quick --duration 3s --set brokers=6 --variant safe",
                        "testDuration",
                        "partitionsPerTopic",
                        "topics"))
                .containsExactly("3s 6 5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -d a.yaml w.yaml --sweep topics=1,0                 | topics: 0 is out of range
            -d a.yaml w.yaml --sweep topic=1,2                  | did you mean topics?
            -d a.yaml w.yaml --sweep colour=red,blue            | every value of colour gives the same run
            -d a.yaml w.yaml --sweep acks=0,1 --before-each :   | did you mean driver.acks?
            -d a.yaml w.yaml --sweep producerRate=5,000         | commas separate the values
            -d a.yaml w.yaml --sweep topics=1,1                 | use --repeats
            -d a.yaml w.yaml --sweep driver.password=a,b        | these are secret
            -d a.yaml w.yaml --sweep topics=1,2 --set topics=3  | topics is given twice
            -d a.yaml lists.yaml --repeats 2501                 | 10,004 runs
            -d a.yaml w.yaml --repeats 0                        | write 1 or more
            -d a.yaml w.yaml --at 1s=true                       | would never run
            -d a.yaml w.yaml --set topics==topics+1             | depends on itself
            -d a.yaml w.yaml --resume s                         | there is no sound plan.txt
            -d a.yaml w.yaml --sweep driver.embedded.brokers=1,2 | add --embedded
            -d a.yaml w.yaml --variant x:driver.embedded.heap=1G | add --embedded
            -d a.yaml w.yaml --set driver.embedded.brokers=1 --before-each : | add --embedded
            study s/study.yaml --set brokrs=2                   | did you mean brokers?
            study s/study.yaml --set driver.acks=1              | the variant safe sets driver.acks too
            study s/study.yaml --part reads                     | the parts writes; acks
            study s/study.yaml --variant saef                   | the variants plain; safe
            study s/study.yaml --only 6                         | runs 1 to 5
            study w.yaml                                        | not a study
            """)
    void aPlanThatWouldMisleadIsRefused(String line, String message) {
        assertThat(console.run(line)).isEqualTo(2);
        assertThat(console.err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            repeat: 3                  | bad.yaml:3: repeat is not a known key; did you mean repeats?
            topics: 3                  | put it under set:
            set: {topics: = brokers}   | bad.yaml:3: topics: brokers is not a parameter
            sweep: [1, 2]              | bad.yaml:3: sweep: expected indented lines
            parameters: {topics: 1}    | put it under set:
            metric: endToEnd.p99       | did you mean endToEnd.p99Ms?
            embedded: yes              | cannot start its own system
            """)
    void aStudyFilesFaultsAreNamed(String line, String message) throws IOException {
        console.write("bad.yaml", "drivers: a.yaml\nworkloads: w.yaml\n" + line);

        assertThat(console.run("study bad.yaml")).isEqualTo(2);
        assertThat(console.err()).contains(message);
    }
}
