package io.github.unrman.redo.log;

import io.github.unrman.block.Block;
import io.github.unrman.block.redo.LogBlock;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Source;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file that is a log by its blocks or its name, but has no sound header.
 */
public record UnreadableLog(String name, long sequence) {
    private static final int BLOCKS_SEARCHED = 16;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** The folder, and the random part of a name in the recovery area. */
    private static final Pattern NOISE = Pattern.compile("^.*[/\\\\]|_[0-9a-z_]{8}_(?=\\.arc$)");

    /** Null if nothing shows the source to be a log. */
    static @Nullable UnreadableLog of(Source source, List<RedoLog> sound) {
        long sequence = sequenceInBlocks(source);
        sequence = sequence >= 0 ? sequence : sequenceInName(source, sound);
        return sequence < 0 ? null : new UnreadableLog(source.name(), sequence);
    }

    Refusal refusal() {
        return Refusal.of(
                Reason.DAMAGED,
                name + " seems to be the log of sequence " + sequence + ", but is empty or its header is damaged",
                Remedy.add("a good copy"),
                Remedy.other("If it is no log, leave it out of the sources"));
    }

    private static long sequenceInBlocks(Source source) {
        byte[] start = new byte[(int) Math.min(source.size(), BLOCKS_SEARCHED * 4096)];
        source.read(0, start, 0, start.length);
        for (int size : LogHeader.BLOCK_SIZES) {
            for (int number = 1; (number + 1) * size <= start.length; number++) {
                for (boolean bigEndian : List.of(false, true)) {
                    Block block = new Block(start, number * size, size, bigEndian);
                    if (LogBlock.defect(block, number, LogBlock.sequence(block), false) == null) {
                        return LogBlock.sequence(block);
                    }
                }
            }
        }
        return -1;
    }

    /** Its name must differ from a sound log's only in numbers, one of which is that log's sequence. */
    private static long sequenceInName(Source source, List<RedoLog> sound) {
        String name = NOISE.matcher(source.name()).replaceAll("");
        String shape = NUMBER.matcher(name).replaceAll("#");
        for (int i = sound.size() - 1; i >= 0; i--) {
            String other = NOISE.matcher(sound.get(i).copies().get(0).name()).replaceAll("");
            int place = numbers(other).lastIndexOf(sound.get(i).header().sequence());
            if (place >= 0 && NUMBER.matcher(other).replaceAll("#").equals(shape)) {
                return numbers(name).get(place);
            }
        }
        return -1;
    }

    private static List<Long> numbers(String name) {
        return NUMBER.matcher(name)
                .results()
                .map(MatchResult::group)
                .map(Long::valueOf)
                .toList();
    }
}
