package io.github.unrman.testdata.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.FieldList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The records of one log, in the order of the file. Reading checks each block's header and checksum. */
record LogContents(List<LogContents.Entry> records) {
    static final Comparator<Entry> ORDER = Comparator.comparingLong(Entry::scn).thenComparingInt(Entry::subScn);

    private static final int BLOCK = 512;

    record Entry(long scn, int subScn, int containerUid, List<Step> changes) {}

    record Step(String operation, Bytes header, List<byte[]> fields) {
        List<Integer> block() {
            return List.of(header.u16(4), header.u32(8));
        }

        List<Integer> lengths() {
            return fields.stream().map(field -> field.length).toList();
        }
    }

    static LogContents read(Path path, Dialect dialect) throws IOException {
        Bytes log = dialect.wrap(Files.readAllBytes(path));
        assertThat(log.u32(BLOCK + 156)).isEqualTo(log.length() / BLOCK).isEqualTo(log.u32(24) + 1);
        for (int at = BLOCK; at < log.length(); at += BLOCK) {
            assertThat(BlockFormat.xorOfWords(log.buffer(), at, at + BLOCK)).isZero();
            assertThat(log.u32(at + 4)).isEqualTo(at / BLOCK);
        }
        List<Entry> records = new ArrayList<>();
        int at = 2 * BLOCK;
        int latestStart = 0;
        while (at < log.length()) {
            if (at % BLOCK == 0) {
                at += 16;
            } else if (BLOCK - at % BLOCK < 24 || log.u32(at) == 0) {
                at += BLOCK - at % BLOCK;
            } else {
                if (at / BLOCK != latestStart / BLOCK) {
                    assertThat(log.u16(at - at % BLOCK + 12)).isEqualTo(0x8000 + at % BLOCK);
                }
                latestStart = at;
                byte[] record = new byte[log.u32(at)];
                for (int i = 0; i < record.length; i++) {
                    at += at % BLOCK == 0 ? 16 : 0;
                    record[i] = log.array()[at++];
                }
                records.add(entry(dialect.wrap(record), dialect));
            }
        }
        return new LogContents(records);
    }

    Stream<Step> changes() {
        return records.stream().flatMap(record -> record.changes().stream());
    }

    private static Entry entry(Bytes record, Dialect dialect) {
        boolean startsBatch = (record.u8(4) & 4) != 0;
        int headerBytes = dialect.modern() ? 32 : 24;
        List<Step> changes = new ArrayList<>();
        for (int at = startsBatch ? 68 : 24; at < record.length(); ) {
            List<byte[]> fields = FieldList.decode(record, at + headerBytes);
            changes.add(new Step(
                    record.u8(at) + "." + record.u8(at + 1), dialect.wrap(record.range(at, headerBytes)), fields));
            at += headerBytes + FieldList.size(fields);
        }
        long scn = (long) record.u16(6) << 32 | Integer.toUnsignedLong(record.u32(8));
        return new Entry(scn, record.u16(12), record.u32(16), changes);
    }
}
