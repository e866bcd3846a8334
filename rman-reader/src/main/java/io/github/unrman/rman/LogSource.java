package io.github.unrman.rman;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.LogRun;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One redo log, put together from runs of blocks in stored files. */
final class LogSource implements Source {
    private record Stored(IndexedPiece piece, long firstSlot, long count) {}

    private final IndexedPiece first;
    private final String suffix;
    private final NavigableMap<Long, Stored> runs = new TreeMap<>();
    private final int blockSize;

    private LogSource(IndexedPiece first, String suffix) {
        this.first = first;
        this.suffix = suffix;
        blockSize = first.format().size();
    }

    static ArchivedLog ofFile(IndexedPiece file) {
        LogSource log = new LogSource(file, "");
        int slot = file.file().head().slot();
        log.runs.put(1L - slot, new Stored(file, 0, file.index().slots()));
        return log.backup();
    }

    /** The logs in a set's pieces. Threads may share a sequence number, so a block seen twice starts another log. */
    static List<ArchivedLog> ofPieces(List<IndexedPiece> pieces) {
        List<LogSource> logs = new ArrayList<>();
        Map<Long, LogSource> open = new HashMap<>();
        for (IndexedPiece piece : pieces) {
            for (LogRun run : piece.index().logs()) {
                LogSource log = open.get(run.sequence());
                if (log == null
                        || (run.firstBlock() == 1 ? log.runs.containsKey(1L) : run.firstBlock() < log.blocks())) {
                    log = new LogSource(piece, " (log " + (logs.size() + 1) + ", sequence " + run.sequence() + ")");
                    open.put(run.sequence(), log);
                    logs.add(log);
                }
                log.runs.put(run.firstBlock(), new Stored(piece, run.firstSlot(), run.count()));
            }
        }
        return logs.stream().map(LogSource::backup).toList();
    }

    @Override
    public String name() {
        return first.name() + suffix;
    }

    @Override
    public long size() {
        return blocks() * blockSize;
    }

    @Override
    public String identity() {
        return runs.values().stream()
                .map(run -> run.piece.file().source().identity())
                .distinct()
                .collect(Collectors.joining("+", "", suffix));
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        Source plain = plainFileOf(position, length);
        if (plain != null) {
            plain.read(placeOf(position), into, offset, length);
            return;
        }
        if (position < 0 || position + length > size()) {
            throw Refusal.of(Reason.DAMAGED, name() + " ends before byte " + (position + length));
        }
        Arrays.fill(into, offset, offset + length, (byte) 0);
        long from = Objects.requireNonNullElse(runs.floorKey(position / blockSize), 0L);
        runs.subMap(from, true, (position + length) / blockSize, true).forEach((block, run) -> {
            long start = Math.max(position, block * blockSize);
            long end = Math.min(position + length, (block + run.count) * blockSize);
            if (start < end) {
                long stored = start + (run.firstSlot - block) * blockSize;
                run.piece.slots().read(stored, into, offset + (int) (start - position), (int) (end - start));
            }
        });
    }

    @Override
    public void read(long position, ByteBuffer into) {
        Source plain = plainFileOf(position, into.remaining());
        if (plain != null) {
            plain.read(placeOf(position), into);
        } else {
            Source.super.read(position, into);
        }
    }

    /** The file that holds all these bytes in a row and as they are, as is usual; or null. */
    private @Nullable Source plainFileOf(long position, int length) {
        Map.Entry<Long, Stored> run = runs.floorEntry(position / blockSize);
        boolean holds =
                run != null && position >= 0 && position + length <= (run.getKey() + run.getValue().count) * blockSize;
        return holds ? run.getValue().piece.plain() : null;
    }

    private long placeOf(long position) {
        Map.Entry<Long, Stored> run = runs.floorEntry(position / blockSize);
        return position + (run.getValue().firstSlot - run.getKey()) * blockSize;
    }

    private long blocks() {
        Map.Entry<Long, Stored> last = runs.lastEntry();
        return last.getKey() + last.getValue().count;
    }

    private ArchivedLog backup() {
        return new ArchivedLog(this, runs.values().stream().anyMatch(run -> run.piece.plain() == null));
    }
}
