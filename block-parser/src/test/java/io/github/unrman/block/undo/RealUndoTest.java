package io.github.unrman.block.undo;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.undo.UndoRecord.Begin;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Undo records that Oracle wrote. */
class RealUndoTest {
    /** The bytes under each comment line that starts so. */
    private static List<Block> sections(String file, String title) throws IOException {
        return Arrays.stream(
                        Files.readString(Corpus.path("format/vectors/" + file)).split("\n# "))
                .filter(section -> section.startsWith(title))
                .map(section -> section.substring(section.indexOf('\n')).replaceAll("\\s", ""))
                .map(hex -> Block.of(HexFormat.of().parseHex(hex), false))
                .toList();
    }

    @Test
    void theFirstRecordsInA19cBlockLeadBackThroughTheTransactionTable() throws IOException {
        List<UndoRecord> records = sections("undo-block-records-19c.txt", "Record").stream()
                .map(bytes -> new UndoRecord(Fields.read(bytes, 0)))
                .toList();
        assertThat(records)
                .extracting(UndoRecord::begin)
                .containsExactly(
                        null,
                        new Begin(6, new Uba(0x0140c8ee, 0x4e, 29), 0x12f6de, 0x12f703),
                        new Begin(1, new Uba(0x0140c8fb, 0x4e, 4), 0x12f703, 0x12f71b),
                        new Begin(25, new Uba(0x0140c8fb, 0x4e, 8), 0x12f71b, 0x12f728));
        assertThat(records.get(1).rowChange().deletes()).isTrue();
        assertThat(records.get(1).rowChange().slot(0)).isEqualTo(0xdc);
    }

    @Test
    void soDoThoseOf23ai() throws IOException {
        assertThat(sections("undo-first-records-23ai.txt", "5.1 field 2"))
                .extracting(header -> new UndoRecord(List.of(header)).begin())
                .containsExactly(
                        new Begin(0, new Uba(0xb8, 0xfe, 9), 0x228c2f, 0x228c40),
                        new Begin(3, new Uba(0xb8, 0xfe, 12), 0x228c40, 0x228c4b),
                        new Begin(2, new Uba(0xb8, 0xfe, 15), 0x228c4b, 0x228c5c));
    }
}
