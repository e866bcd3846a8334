package io.github.unrman.s3;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A journal as a folder with an object for each line, named after where it starts. A store has no locks, but each line is
 * a conditional write, so of two jobs that go on from the same line one is refused.
 */
final class JournalObjects implements Destination.JournalFile {
    private static final long REMEMBERED_BYTES = 16 << 20;

    private final Destination lines;
    private final Location folder;
    private final NavigableSet<Long> starts = new TreeSet<>();
    private final Map<Long, byte[]> remembered = new HashMap<>();
    private long end;

    JournalObjects(S3Store store, Location folder) {
        this.folder = folder;
        lines = store.destination(false);
        store.requests().list(folder, each -> {
            String name = each.location().key().substring(folder.prefix().length());
            if (name.matches("\\d{1,18}")) {
                starts.add(Long.valueOf(name));
                end = Math.max(end, Long.parseLong(name) + each.size() + 1);
            }
            return true;
        });
    }

    @Override
    public long append(String line) {
        byte[] bytes = line.getBytes(StandardCharsets.UTF_8);
        long start = end;
        try (Destination.PendingFile file = lines.create(nameOf(start))) {
            file.stream().write(bytes);
            file.commit(nameOf(start));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Refusal e) {
            throw e.reason() == Reason.OUTPUT_EXISTS
                    ? Refusal.of(Reason.OUTPUT_EXISTS, "another job is writing to " + folder.parent())
                    : e;
        }
        starts.add(start);
        end += bytes.length + 1;
        return remember(start, bytes);
    }

    @Override
    public byte @Nullable [] lineAt(long position) {
        if (!starts.contains(position) || remembered.containsKey(position)) {
            return remembered.get(position);
        }
        return lines.read(nameOf(position), source -> {
            byte[] line = new byte[Math.toIntExact(source.size())];
            source.read(0, line, 0, line.length);
            remember(position, line);
            return line;
        });
    }

    @Override
    public void truncate(long length) {
        NavigableSet<Long> dropped = starts.tailSet(length, true);
        // The first line goes last, so that what a kill leaves is still the journal of that batch.
        OrderedWork.map(List.copyOf(dropped.tailSet(length, false)), S3Store.REQUESTS_AT_ONCE, this::remove);
        if (dropped.contains(length)) {
            remove(length);
        }
        remembered.keySet().removeAll(dropped);
        dropped.clear();
        end = length;
    }

    @Override
    public void delete() {
        truncate(0);
    }

    @Override
    public void close() {}

    private long remember(long start, byte[] line) {
        if (start + line.length < REMEMBERED_BYTES) {
            remembered.put(start, line);
        }
        return start;
    }

    private long remove(long start) {
        lines.overwriting().delete(nameOf(start));
        return start;
    }

    private String nameOf(long start) {
        return folder.child(Long.toString(start)).toString();
    }
}
