package io.github.unrman;

import io.github.unrman.testdata.capture.Capture;
import io.github.unrman.testdata.capture.CapturedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** What {@code mvn verify -Dunrman.capture=DIR} adds. A relative DIR starts at the project's root. */
@EnabledIfSystemProperty(named = "unrman.capture", matches = ".+", disabledReason = "see docs/capture.md")
class OracleCaptureTest {
    @TestFactory
    Stream<DynamicTest> everyTableOfEveryBackupEqualsSqlsAnswer(@TempDir Path scratch) throws IOException {
        List<CapturedTable> tables = Capture.tables(
                Path.of(System.getProperty("unrman.root")).resolve(System.getProperty("unrman.capture")));
        CaptureComparison comparison = new CaptureComparison(scratch);
        return tables.stream()
                .map(table -> DynamicTest.dynamicTest(table.backup() + " " + table.name(), () -> {
                    comparison.compare(table);
                    if (table.isBusy()) {
                        comparison.compareAsOf(table);
                    }
                }))
                .onClose(comparison::close);
    }
}
