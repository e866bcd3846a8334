package io.github.unrman.benchmarks.row;

import io.github.unrman.benchmarks.codec.TableBlocks;
import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.RowOrigin;
import io.github.unrman.decoder.row.RowShape;
import io.github.unrman.decoder.row.RowSink;
import io.github.unrman.decoder.row.RowWalker;
import io.github.unrman.decoder.row.SettledBlock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds for one 8K block of the benchmark table, which holds about 37 rows. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up
public class BlockWalkBenchmark implements RowSink {
    private static final int BLOCK_SIZE = 8192;
    private static final int COLUMNS = 16;

    private final List<Block> blocks = new ArrayList<>();
    private RowWalker walker;
    private int next;
    private long rows;

    @Setup
    public void setUp() throws IOException {
        byte[] data = TableBlocks.generate();
        for (int offset = 0; offset < data.length; offset += BLOCK_SIZE) {
            Block block = new Block(data, offset, BLOCK_SIZE, false);
            if (TransactionHeader.is(TransactionHeader.TABLE, block)) {
                blocks.add(block);
            }
        }
        BitSet all = new BitSet();
        all.set(0, COLUMNS);
        walker = new RowWalker(new RowShape(0, 0, COLUMNS, all), List.of(), this);
    }

    @Benchmark
    public boolean check() {
        return CacheHeader.defect(nextBlock()) == null;
    }

    @Benchmark
    public long walk() {
        SettledBlock block = SettledBlock.exact(Pieces.of(DataHeader.read(nextBlock())));
        walker.walk(new RowOrigin(block, 0, 0, 0, (rdba, linksBack) -> block));
        return rows;
    }

    @Override
    public void rows(Cells cells) {
        rows += cells.rows();
    }

    @Override
    public void lost(String rowId, LostRow cause) {
        throw cause;
    }

    private Block nextBlock() {
        next = (next + 1) % blocks.size();
        return blocks.get(next);
    }
}
