package io.github.unrman;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.unrman.testdata.capture.Capture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** What {@code mvn verify -Dunrman.capture=DIR} adds. A relative DIR starts at the project's root. */
@EnabledIfSystemProperty(named = "unrman.capture", matches = ".+", disabledReason = "see docs/internals/capture.md")
class OracleCaptureTest {
    private final Path capture =
            Path.of(System.getProperty("unrman.root")).resolve(System.getProperty("unrman.capture"));

    @TestFactory
    Stream<DynamicTest> everyTableOfEveryBackupEqualsSqlsAnswer(@TempDir Path scratch) throws IOException {
        CaptureComparison comparison = new CaptureComparison(scratch);
        return Capture.tables(capture).stream()
                .map(table -> DynamicTest.dynamicTest(table.backup() + " " + table.name(), () -> {
                    comparison.compare(table);
                    if (table.isBusy()) {
                        comparison.compareAsOf(table);
                    }
                }))
                .onClose(comparison::close);
    }

    @TestFactory
    Stream<DynamicTest> everyTableOverJdbcEqualsSqlsAnswerAndItsBackup(@TempDir Path scratch) throws IOException {
        Path live = capture.resolve("live");
        assumeTrue(Files.isDirectory(live), "the capture was made without CAPTURE_DRIVER");
        CaptureComparison comparison = new CaptureComparison(scratch);
        return Capture.tables(capture).stream()
                .filter(table -> table.backup().equals("full"))
                .map(table -> DynamicTest.dynamicTest(
                        table.name(), () -> comparison.compareLive(table, live.resolve(table.name() + ".parquet"))))
                .onClose(comparison::close);
    }

    @TestFactory
    Stream<DynamicTest> everyTableThatIsLoadedBackEqualsSqlsAnswer() throws IOException {
        Path loaded = capture.resolve("loaded");
        assumeTrue(Files.isDirectory(loaded), "the capture was made without CAPTURE_DRIVER");
        return Capture.tables(capture).stream()
                .filter(table -> table.backup().equals("full"))
                .map(table -> DynamicTest.dynamicTest(
                        table.name(),
                        () -> CaptureComparison.compareRows(table, loaded.resolve(table.name() + ".parquet"))));
    }
}
