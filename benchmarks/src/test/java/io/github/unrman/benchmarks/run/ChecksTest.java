package io.github.unrman.benchmarks.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksTest {
    @TempDir
    Path folder;

    @Test
    void aFingerprintIgnoresRowOrderButNoValue() throws SQLException {
        Fingerprint rows = fingerprint("(1, 'a'), (2, 'b')");

        assertThat(fingerprint("(2, 'b'), (1, 'a')")).isEqualTo(rows);
        for (String other : new String[] {"(1, 'a'), (2, 'b ')", "(1, 'b'), (2, 'a')", "(1, 'a'), (2, NULL)"}) {
            assertThatThrownBy(() -> fingerprint(other).requireSameAs(rows)).hasMessageContaining("differ");
        }
        assertThatThrownBy(() -> rows.requireRows(3)).hasMessageContaining("2 rows in place of 3");
    }

    @Test
    void aTargetIsJudgedInItsOwnDirection() {
        Target faster = Target.timesFaster(1.5, 2);
        Target atMost = Target.timesAsMuch(12, 8);

        assertThat(faster.verdict(faster.ratio(10, 14))).isEqualTo("MISSED");
        assertThat(faster.verdict(faster.ratio(10, 15))).isEqualTo("reached");
        assertThat(faster.verdict(faster.ratio(10, 20))).isEqualTo("aim met");
        assertThat(atMost.verdict(atMost.ratio(13, 1))).isEqualTo("MISSED");
        assertThat(atMost.verdict(atMost.ratio(8, 1))).isEqualTo("aim met");
        assertThat(Target.timesFaster(Target.NONE, 1.9).isMissedBy(0.5)).isFalse();
    }

    private Fingerprint fingerprint(String values) throws SQLException {
        Path file = folder.resolve("rows.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (VALUES " + values + ") TO '" + file + "'");
        }
        return Fingerprint.of(file);
    }
}
