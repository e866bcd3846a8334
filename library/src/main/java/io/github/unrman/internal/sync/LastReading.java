package io.github.unrman.internal.sync;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.scan.Standing;
import io.github.unrman.decoder.segment.BlockSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a run saw of a table's blocks, which lets the next leave some unread. It is kept in the table's properties,
 * and counts only while the snapshot that it was taken for is the current one. Without it, all blocks are read.
 *
 * @param columns the digest of its columns by their names and types, which takes no field of the lake to compare
 * @param layout the same by the ids of their fields, which outlast a renaming
 * @param claims the digest of all the table's claims
 * @param backups of its datafiles, by their numbers; none if redo was applied
 * @param standing the worst of any range
 * @param unsettled the ranges whose rows may change though none of their blocks does
 * @param witnesses one for each range
 */
record LastReading(
        long columns,
        long layout,
        long claims,
        Map<Integer, FileBackup> backups,
        Standing standing,
        BlockSet unsettled,
        List<Witness> witnesses) {
    private static final String KEY = "unrman.last-reading";

    static @Nullable LastReading of(LakeTable table) {
        String[] parts = table.properties().getOrDefault(KEY, "").split(";", -1);
        if (parts.length != 8 || !parts[0].equals(table.summary().get(Stamp.COMMIT))) {
            return null;
        }
        Map<Integer, FileBackup> backups = new TreeMap<>();
        // An earlier version recorded no base, and its files are read again.
        NumberLists.parse(parts[4]).stream()
                .filter(file -> file.length == 3)
                .forEach(file -> backups.put((int) file[0], new FileBackup((int) file[0], file[1], file[2])));
        BlockSet unsettled = new BlockSet();
        NumberLists.parse(parts[6]).forEach(range -> unsettled.add(new BlockRange((int) range[0], range[1], range[2])));
        return new LastReading(
                Long.parseLong(parts[1]),
                Long.parseLong(parts[2]),
                Long.parseLong(parts[3]),
                backups,
                Standing.valueOf(parts[5]),
                unsettled,
                NumberLists.parse(parts[7]).stream()
                        .map(block -> new Witness((int) block[0], block[1], block[2]))
                        .toList());
    }

    Map<String, String> properties(Stamp snapshot) {
        return Map.of(
                KEY,
                String.join(
                        ";",
                        snapshot.commit(),
                        Long.toString(columns),
                        Long.toString(layout),
                        Long.toString(claims),
                        NumberLists.text(backups.values().stream()
                                .map(each -> new long[] {each.file(), each.checkpoint(), each.base()})),
                        standing.name(),
                        NumberLists.text(unsettled.ranges().stream()
                                .map(range -> new long[] {range.file(), range.first(), range.count()})),
                        NumberLists.text(
                                witnesses.stream().map(each -> new long[] {each.file(), each.block(), each.scn()}))));
    }
}
