package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.Reading.options;
import static io.github.unrman.Reading.rows;
import static io.github.unrman.model.Refusal.Kind.INPUT;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ransomwareCostsOnlyTheRowsThatItOverwrote(boolean stripes) throws IOException {
        addItems(20_000);
        Backup.of(LAYOUT)
                .datafiles(write().paths(shop.database.tablespace("SYSTEM")))
                .writeTo(folder);
        Path piece = Backup.of(LAYOUT.with(Axis.TRAILING_BLOCKS, 0))
                .datafiles(written.paths(shop.database.tablespace("DATA")))
                .writeTo(folder)
                .paths()
                .get(0);
        byte[] bytes = Files.readAllBytes(piece);
        byte[] noise = new byte[stripes ? 1 << 16 : 1 << 20];
        new Random(1).nextBytes(noise);
        for (int at = 0; at + noise.length < bytes.length - 100_000; at += stripes ? 1 << 19 : bytes.length) {
            System.arraycopy(noise, 0, bytes, at, noise.length);
        }
        Files.write(piece, bytes);

        assertRefused(INPUT, () -> Shop.read(folder));
        try (OracleBackup backup = Reading.open(folder, options().salvage(true))) {
            List<List<String>> rows = new ArrayList<>();
            List<String> losses =
                    backup.table(Shop.ITEMS).scan().forEach(Reading.into(rows)).losses();
            assertThat(losses).isNotEmpty();
            Set<String> found = new HashSet<>(Reading.sorted(rows));
            assertThat(found).hasSize(rows.size()).allMatch(Set.copyOf(Shop.items(Shop.ROWS + 20_000))::contains);
            List<Object[]> intact = intactRows(bytes);
            assertThat(intact).hasSizeGreaterThan(5000);
            Set<String> missed =
                    new HashSet<>(Reading.sorted(Reading.expected(intact.size(), i -> intact.get((int) i))));
            missed.removeAll(found);
            assertThat(missed.size())
                    .as("intact rows missed, of %d, with losses %s", intact.size(), losses)
                    .isZero();
        }
    }

    /** The rows in one piece whose block still has its body somewhere in these bytes. */
    private List<Object[]> intactRows(byte[] piece) {
        Set<ByteBuffer> bodies = new HashSet<>();
        for (int at = 0; at + 8192 <= piece.length; at += 8192) {
            bodies.add(ByteBuffer.wrap(piece, at + 20, 8168));
        }
        WrittenSegment segment = written.segment(shop.items);
        Set<WrittenBlock> intact = segment.blocks().stream()
                .filter(block -> bodies.contains(block.read().slice(20, 8168)))
                .collect(Collectors.toSet());
        return LongStream.range(0, segment.rowCount())
                .filter(row -> !Shop.isInPieces(row) && intact.contains(segment.blockOf(row)))
                .mapToObj(Shop::item)
                .toList();
    }
}
