package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.value.Stored;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InfiniteNumbersTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeDatabase() {
        Database database = new Database("ORCL");
        database.table("APP.T", "V NUMBER")
                .row(Stored.hex("ff65"))
                .row(Stored.hex("00"))
                .row("2.5");
        database.write(folder);
    }

    @Test
    void theyAreBadValuesByDefault() {
        assertThatThrownBy(() -> lines(new ScanOptions())).hasMessageContaining("infinite NUMBER");
    }

    @ParameterizedTest
    @ValueSource(strings = {"V=text", "V=double"})
    void aChosenTypeKeepsThemAndOrdersThemBeyondAllNumbers(String type) {
        ScanOptions chosen = new ScanOptions().columnTypes(List.of(type));

        assertThat(lines(chosen))
                .containsExactlyInAnyOrder("{\"V\":\"Infinity\"}", "{\"V\":\"-Infinity\"}", "{\"V\":2.5}");
        assertThat(lines(chosen.copy()
                        .query(Query.parse("SELECT V FROM APP.T WHERE V > 10000000000 OR V < -10000000000"))))
                .containsExactlyInAnyOrder("{\"V\":\"Infinity\"}", "{\"V\":\"-Infinity\"}");
    }

    private static List<String> lines(ScanOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OracleBackup backup = Reading.open(folder, Reading.options())) {
            backup.table("APP.T").scan(options).export(out, Format.JSON_LINES);
        }
        return out.toString(StandardCharsets.UTF_8).lines().toList();
    }
}
