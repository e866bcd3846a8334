package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.data.DataHeader;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Partition;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.WrittenBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PartitionTest extends WrittenTest {
    @ParameterizedTest
    @MethodSource("seeds")
    void partitionsInTablespacesOfAnyBlockSizeMakeOneTable(int seed) {
        Database db = database(seed);
        Table table = db.table("APP.T", COLUMNS);
        table.partition("OLD")
                .in(db.tablespace("ARCHIVE").blockSize(32768).readOnly())
                .rows(400, WrittenTest::row)
                .locked(i -> i == 0);
        table.partition("NEW")
                .in(db.tablespace("SMALL").blockSize(2048))
                .rows(600, i -> row(400 + i))
                .chained(i -> i % 9 == 0);
        table.partition("NEXT").deferred();
        Rows rows = Rows.ofTable(write(db), "T");
        assertSameLines(rows.lines(), lines(1000));
        assertThat(rows.report().exact()).isTrue();
        assertThat(rows.report().checkpoint().scn())
                .isEqualTo(written.checkpoint().scn());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void subpartitionsKnowTheirPartitions(int seed) {
        Database db = database(seed);
        Table table = db.table("APP.T", COLUMNS);
        for (int p = 0; p < 3; p++) {
            Partition partition = table.partition("P" + p);
            for (int s = 0; s < 2; s++) {
                long first = 100L * (2 * p + s);
                partition.subpartition("P" + p + "S" + s).rows(100, i -> row(first + i));
            }
        }
        MemoryBlocks blocks = write(db);
        assertSameLines(Rows.ofTable(blocks, "T").lines(), lines(600));
        assertThat(Rows.define(Rows.containers(blocks).get(0), "T").partitions())
                .extracting(partition -> partition.parent() + "/" + partition.name())
                .containsExactly("P0/P0S0", "P0/P0S1", "P1/P1S0", "P1/P1S1", "P2/P2S0", "P2/P2S1");
    }

    @Test
    void aPartitionThatOneListLacksIsNotSilentlyLeftOut() {
        Database db = database(1);
        Table table = db.table("APP.T", COLUMNS);
        table.partition("A").row(row(1));
        table.partition("B").row(row(2));
        MemoryBlocks blocks = write(db);
        WrittenSegment list = written.dictionary(db.root(), "tabpart$");
        WrittenBlock stored = list.blockOf(1);
        int file = stored.file().number();
        int piece = DataHeader.read(blocks.raw(file, stored.number())).pieceOffsets()[0][list.slotOf(1)];
        blocks.edit(file, stored.number(), block -> block.put(piece, (byte) 0x3C));
        assertThat(Rows.refusal(blocks, "T")).hasMessageContaining("lists of its partitions disagree");
    }
}
