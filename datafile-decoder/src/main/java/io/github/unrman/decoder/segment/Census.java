package io.github.unrman.decoder.segment;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSearch;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.block.space.Level1Bitmap;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.model.OrderedWork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** One pass over every block of some datafiles, noting segment headers and who owns each table block. */
public final class Census {
    private static final long SPLIT_BYTES = 64 << 20;

    /** A segment header, wherever it was met. */
    public record Header(Datafile file, long block, long scn, SegmentHeader content) {}

    /** A block that stayed encrypted. */
    private record Sealed(Datafile file, long number) {}

    private final LongPredicate wanted;
    private final List<Header> headers = new ArrayList<>();
    private final Map<Integer, ObjectBlocks> traces = new TreeMap<>(Integer::compareUnsigned);

    /** The first of each file, by its number. */
    private final Map<Integer, Sealed> sealed = new TreeMap<>();

    private Census(LongPredicate wanted) {
        this.wanted = wanted;
    }

    /**
     * Searches the files.
     *
     * @param wanted the data object ids to note
     */
    public static Census take(BlockSource blocks, List<Datafile> files, LongPredicate wanted, int threads) {
        List<Split> splits = blocks.splits(wholeFiles(files), SPLIT_BYTES);
        Census all = new Census(wanted);
        for (Census part : OrderedWork.map(splits, threads, split -> new Census(wanted).search(blocks, split))) {
            all.headers.addAll(part.headers);
            part.sealed.forEach(all.sealed::putIfAbsent);
            part.traces.forEach((id, found) -> all.tracesOf(id).addAll(found));
        }
        return all;
    }

    public static List<BlockRange> wholeFiles(List<Datafile> files) {
        return files.stream()
                .sorted(Comparator.comparingInt(Datafile::number))
                .filter(file -> file.header().blocks() > 1)
                .map(file -> new BlockRange(file.number(), 2, file.header().blocks() - 1))
                .toList();
    }

    /** Refuses, with the cause, if encryption hid any segment from it. */
    public void requireNoneEncrypted(BlockSource blocks) {
        for (Sealed first : sealed.values()) {
            Block block = blocks.read(first.file, first.number);
            if (block != null) {
                Tablespace.requireClear(first.file, first.number, block);
            }
        }
    }

    /** Those in which encryption hid segments from it. */
    public List<Datafile> encryptedFiles() {
        return sealed.values().stream().map(Sealed::file).toList();
    }

    public List<Header> headers() {
        return headers;
    }

    /** By data object id. */
    public Map<Integer, ObjectBlocks> traces() {
        return traces;
    }

    private ObjectBlocks tracesOf(int dataObjectId) {
        return traces.computeIfAbsent(dataObjectId, id -> ObjectBlocks.empty());
    }

    private Census search(BlockSource blocks, Split split) {
        blocks.scan(split, (BlockSearch) this::note);
        return this;
    }

    private void note(Datafile file, long number, Block block) {
        if (CacheHeader.isEncrypted(block)) {
            if (SegmentHeader.is(block) || CacheHeader.type(block) == BlockType.DATA) {
                sealed.putIfAbsent(file.number(), new Sealed(file, number));
            }
            return;
        }
        if (SegmentHeader.is(block)) {
            SegmentHeader header = SegmentHeader.read(block);
            if (wanted.test(Integer.toUnsignedLong(header.dataObjectId()))) {
                headers.add(new Header(file, number, CacheHeader.scn(block), header));
            }
        } else if (TransactionHeader.is(TransactionHeader.TABLE, block)) {
            int id = TransactionHeader.dataObjectId(block);
            if (wanted.test(Integer.toUnsignedLong(id))) {
                tracesOf(id).addTableBlock(file, number, block);
            }
        } else if (Level1Bitmap.is(block)) {
            int id = new Level1Bitmap(block).dataObjectId();
            if (wanted.test(Integer.toUnsignedLong(id))) {
                tracesOf(id).bitmaps().add(file.number(), number);
            }
        }
    }
}
