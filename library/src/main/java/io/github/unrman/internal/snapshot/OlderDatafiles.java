package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.Partition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the datafiles that come from an earlier backup than the rest of their container. A backup set that is absent
 * leaves no other trace. Files that redo has brought forward have the new checkpoint, and are not among them.
 */
public final class OlderDatafiles {
    private OlderDatafiles() {}

    /** Why a table cannot be read as of its container's newest backup, or null. Read-only files are never too old. */
    public static @Nullable Refusal neededBy(TableDefinition table, Container container, List<Datafile> all) {
        Datafile newestOfAll = newest(all);
        if (newestOfAll == null || all.stream().noneMatch(file -> isFarBehind(file, newestOfAll))) {
            return null;
        }
        List<Datafile> own = all.stream().filter(container::owns).toList();
        Datafile newest = newest(own);
        List<Datafile> needed = new ArrayList<>(own.stream()
                .filter(file -> file.header().tablespaceNumber() == 0)
                .toList());
        for (Partition partition : table.partitions()) {
            addFiles(partition.segment(), needed);
            addFiles(partition.overflow(), needed);
            for (LobStorage lob : partition.lobs().values()) {
                addFiles(lob.data(), needed);
            }
        }
        for (Datafile file : needed) {
            if (newest != null && isFarBehind(file, newest) && !tag(file).equalsIgnoreCase(tag(newest))) {
                return refusal(file, newest);
            }
        }
        return null;
    }

    private static Refusal refusal(Datafile file, Datafile newest) {
        return Refusal.of(
                Reason.MISSING,
                "datafile " + file.number() + " is from " + time(file) + " (" + file.origin() + "), but datafile "
                        + newest.number() + " is from " + time(newest) + ", so a backup set seems to be absent",
                Remedy.add("that set"),
                Remedy.ADD_LOGS,
                Remedy.use(Setting.UNTIL, "to read the older backup"));
    }

    private static void addFiles(@Nullable SegmentRef segment, List<Datafile> files) {
        if (segment != null && !segment.tablespace().frozen()) {
            files.addAll(segment.tablespace().files());
        }
    }

    private static boolean isFarBehind(Datafile file, Datafile newest) {
        FileHeader header = file.header();
        return !header.isStandIn()
                && header.checkpoint()
                        .time()
                        .plus(Checkpoint.ONE_BACKUP)
                        .isBefore(newest.header().checkpoint().time());
    }

    private static @Nullable Datafile newest(List<Datafile> files) {
        Datafile newest = null;
        for (Datafile file : files) {
            if (newest == null
                    || file.header()
                            .checkpoint()
                            .time()
                            .isAfter(newest.header().checkpoint().time())) {
                newest = file;
            }
        }
        return newest;
    }

    private static String tag(Datafile file) {
        return file.header().database().tag();
    }

    private static String time(Datafile file) {
        return file.header().checkpoint().time().toString().replace('T', ' ');
    }
}
