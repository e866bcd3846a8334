package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.Reading.rows;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.backup.Backup;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables that other readers have given wrong rows of, or none. */
class FieldTablesTest extends ChangingShop {
    @Test
    void longValuesDefaultsAndLocalTimestampsComeOutWhole() throws IOException {
        String text = "0123456789".repeat(3000);
        shop.database.timeZone("-05:00");
        shop.database.table("APP.TEXTS", "ID NUMBER(2), BODY LONG").row(1, text);
        shop.database.table("APP.IMAGES", "BODY LONG RAW").row((Object) text.getBytes(StandardCharsets.US_ASCII));
        shop.database
                .table("APP.TIMES", "AT TIMESTAMP(0) WITH LOCAL TIME ZONE")
                .row(OffsetDateTime.parse("2024-06-01T12:00:00+02:00"));
        shop.database
                .table("APP.GROWN", "ID NUMBER(2)")
                .row(1)
                .addColumn("AGE VARCHAR2(3)", "old")
                .row(2, "new");
        backUp(LAYOUT).writeTo(folder);
        assertThat(rows(folder, "APP.TEXTS")).containsExactly(List.of("1", text));
        assertThat(rows(folder, "APP.IMAGES")).containsExactly(List.of("30313233343536373839".repeat(3000)));
        assertThat(rows(folder, "APP.TIMES")).containsExactly(List.of("2024-06-01T10:00:00Z"));
        assertThat(rows(folder, "APP.GROWN")).containsExactly(List.of("1", "old"), List.of("2", "new"));
    }

    @Test
    void aPartitionThatHasBeenReadOnlyForYearsIsExact() throws IOException {
        var archive = shop.database.tablespace("ARCHIVE").readOnly();
        var history = shop.database.table("SALES.HISTORY", "ID NUMBER(4)");
        history.partition("OLD").in(archive).row(1);
        var recent = history.partition("RECENT").row(2);
        Backup.of(LAYOUT).datafiles(write().paths(archive)).writeTo(folder.resolve("once"));
        recent.row(3);
        shop.database.checkpoint(900_000_000, written.checkpoint().time().plusYears(5));
        List<Path> active = new ArrayList<>(write().paths());
        active.removeAll(written.paths(archive));
        Backup.of(LAYOUT).datafiles(active).writeTo(folder.resolve("nightly"));
        try (OracleBackup backup = Reading.open(folder)) {
            Table table = backup.table("SALES.HISTORY");
            List<List<String>> rows = new ArrayList<>();
            assertThat(table.scan().forEach(Reading.into(rows)).scn()).isEqualTo(900_000_000);
            assertThat(Reading.sorted(rows)).containsExactly("[1]", "[2]", "[3]");
            assertThat(rows(table.scan(new ScanOptions().partitions(List.of("old")))))
                    .containsExactly(List.of("1"));
            assertRefused(USAGE, () -> table.scan(new ScanOptions().partitions(List.of("RECNET"))))
                    .contains("Did you mean RECENT");
        }
    }
}
