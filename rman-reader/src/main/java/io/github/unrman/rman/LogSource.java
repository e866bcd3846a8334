package io.github.unrman.rman;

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
        return log.offer();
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
        return logs.stream().map(LogSource::offer).toList();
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
        if (position < 0 || position + length > size()) {
            throw Refusal.input(name() + " ends before byte " + (position + length));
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
        Map.Entry<Long, Stored> entry = runs.floorEntry(position / blockSize);
        if (entry == null
                || entry.getValue().piece.isCompressed()
                || position + into.remaining() > (entry.getKey() + entry.getValue().count) * blockSize) {
            Source.super.read(position, into);
        } else {
            Stored run = entry.getValue();
            run.piece.file().source().read(position + (run.firstSlot - entry.getKey()) * blockSize, into);
        }
    }

    private long blocks() {
        Map.Entry<Long, Stored> last = runs.lastEntry();
        return last.getKey() + last.getValue().count;
    }

    private ArchivedLog offer() {
        return new ArchivedLog(this, runs.values().stream().anyMatch(run -> run.piece.isCompressed()));
    }
}
