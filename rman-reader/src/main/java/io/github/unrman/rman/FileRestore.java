package io.github.unrman.rman;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.BlockRestorer;
import io.github.unrman.rman.envelope.BlockZero;
import io.github.unrman.rman.scan.Ranges;
import io.github.unrman.rman.scan.ServedBlocks;
import org.roaringbitmap.RoaringBitmap;

/** Writes one datafile. */
final class FileRestore {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int NEW_AND_CHECKED = 0x05;

    private final ServedBlocks blocks;
    private final Datafile file;
    private final DatafileOutput sink;
    private final BlockFormat format;

    FileRestore(ServedBlocks blocks, Datafile file, DatafileOutput sink) {
        this.blocks = blocks;
        this.file = file;
        this.sink = sink;
        format = new BlockFormat(file.header().blockSize(), file.header().bigEndian());
    }

    Verification run(int threads) {
        long windowBytes = sink.windowBytes();
        // A backup that kept no checksum at all dropped them when it changed the addresses.
        boolean reseal = !blocks.hasChecksums(file);
        FullScan scan = new FullScan(blocks, threads, (number, stored) -> {
            Block block = reseal ? stored.copy() : stored;
            if (reseal) {
                BlockRestorer.seal(block);
            }
            sink.write(number * format.size(), block.data(), block.offset(), block.size());
        });
        byte[] zero = new byte[format.size()];
        BlockZero.write(format.at(zero, 0), format.formatByte(), file.header().blocks());
        sink.write(0, zero, 0, zero.length);
        RoaringBitmap readable = scan.readable(file);
        byte[] batch = new byte[BATCH_BYTES];
        long end = file.header().blocks() + 1;
        long step = windowBytes / format.size();
        for (long first = 0; first < end; first += step) {
            RoaringBitmap window = RoaringBitmap.bitmapOfRange(Math.max(1, first), Math.min(end, first + step));
            scan.read(Ranges.of(file.number(), RoaringBitmap.and(window, readable)), windowBytes / threads, null);
            window.andNot(scan.soundBlocks(file));
            Ranges.of(file.number(), window).forEach(unused -> writeNeverUsed(unused, batch));
        }
        return scan.verification();
    }

    private void writeNeverUsed(BlockRange range, byte[] batch) {
        int perBatch = batch.length / format.size();
        for (long first = range.first(); first < range.end(); first += perBatch) {
            int count = (int) Math.min(perBatch, range.end() - first);
            for (int i = 0; i < count; i++) {
                formatNeverUsed(format.at(batch, i * format.size()), first + i);
            }
            sink.write(first * format.size(), batch, 0, count * format.size());
        }
    }

    /** As Oracle writes them: no type, no SCN, sequence 1, and the bare block number as the address. */
    private void formatNeverUsed(Block block, long number) {
        block.data()[block.offset() + CacheHeader.FORMAT] = (byte) format.formatByte();
        block.data()[block.offset() + CacheHeader.SEQUENCE] = 1;
        block.data()[block.offset() + CacheHeader.FLAGS] = NEW_AND_CHECKED;
        BlockRestorer.put32(block, CacheHeader.RDBA, (int) number);
        BlockRestorer.put32(block, block.size() - CacheHeader.TAIL_SIZE, 1);
        BlockRestorer.seal(block);
    }
}
