package io.github.unrman.redo.log;

import io.github.unrman.block.Block;
import io.github.unrman.block.Scn;
import io.github.unrman.block.redo.LogBlock;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One log, in all the copies that are at hand.
 *
 * @param copies each laid out as the log's file is
 * @param compressed whether they are costly to read except forward
 */
public record RedoLog(LogHeader header, List<Source> copies, boolean compressed) {
    private static final int BLOCKS_TO_OPEN = 3;

    /** Null unless the source starts as a log does. */
    public static @Nullable RedoLog open(Source source, boolean compressed) {
        for (int size : LogHeader.BLOCK_SIZES) {
            int count = (int) Math.min(BLOCKS_TO_OPEN, source.size() / size - 1);
            byte[] bytes = new byte[Math.max(0, count) * size];
            if (count > 0) {
                source.read(size, bytes, 0, bytes.length);
                for (boolean bigEndian : List.of(false, true)) {
                    List<Block> blocks = IntStream.range(0, count)
                            .mapToObj(i -> new Block(bytes, i * size, size, bigEndian))
                            .toList();
                    LogHeader header = LogHeader.of(blocks.get(0), blocks.subList(1, count));
                    if (header != null) {
                        return new RedoLog(header, List.of(source), compressed);
                    }
                }
            }
        }
        return null;
    }

    /** False for an online log that is still being written. */
    boolean isComplete() {
        return header.next().scn() != Scn.NONE;
    }

    /** This log with the copies of another. */
    RedoLog with(RedoLog same) {
        boolean thisFirst = same.compressed || !compressed;
        List<Source> all = new ArrayList<>(thisFirst ? copies : same.copies);
        all.addAll(thisFirst ? same.copies : copies);
        return new RedoLog(header, all, compressed && same.compressed);
    }

    /** This log with its first copy read through another source. */
    RedoLog through(Source first) {
        List<Source> all = new ArrayList<>(copies);
        all.set(0, first);
        return new RedoLog(header, all, compressed);
    }

    /** No record lies beyond this, whatever the header claims. */
    long storedBytes() {
        long longest = copies.stream().mapToLong(Source::size).max().orElseThrow();
        return Math.min(longest, header.blocks() * header.blockSize());
    }

    /** Reads blocks that pass their checks, each from the first copy that has it so. */
    void read(long first, int count, byte[] into) {
        int size = header.blockSize();
        String defect = "";
        int sound = 0;
        for (int tried = 0, copy = 0; sound < count; copy = (copy + 1) % copies.size()) {
            if (tried++ == copies.size()) {
                throw refusal("block " + (first + sound) + " cannot be read: " + defect);
            }
            Source source = copies.get(copy);
            int stored = (int) Math.min(count, source.size() / size - first);
            defect = "the log is cut short";
            if (stored > sound) {
                source.read((first + sound) * size, into, sound * size, (stored - sound) * size);
            }
            for (; sound < stored; sound++, tried = 1) {
                String found = LogBlock.defect(
                        new Block(into, sound * size, size, header.bigEndian()),
                        first + sound,
                        header.sequence(),
                        header.checksummed());
                if (found != null) {
                    defect = found;
                    break;
                }
            }
        }
    }

    /** The refusal for a damaged log. */
    Refusal refusal(String cause) {
        return Refusal.of(
                Reason.DAMAGED,
                this + ": " + cause + ". The last SCN that can be reached is "
                        + (header.first().scn() - 1),
                Remedy.add("a good copy"));
    }

    @Override
    public String toString() {
        return "the log of thread " + header.thread() + " sequence " + header.sequence() + " ("
                + copies.get(0).name() + ")";
    }
}
