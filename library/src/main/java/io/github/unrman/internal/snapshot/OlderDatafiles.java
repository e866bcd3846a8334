package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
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
        table.segments()
                .map(SegmentRef::tablespace)
                .filter(space -> !space.frozen())
                .forEach(space -> needed.addAll(space.files()));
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
                "datafile " + file.number() + " is from "
                        + file.header().checkpoint().timeText() + " (" + file.origin() + "), but datafile "
                        + newest.number() + " is from "
                        + newest.header().checkpoint().timeText() + ", so a backup set seems to be absent",
                Remedy.add("that set"),
                Remedy.ADD_LOGS,
                Remedy.use(Setting.UNTIL, "to read the older backup"));
    }

    private static boolean isFarBehind(Datafile file, Datafile newest) {
        return !file.header().isStandIn()
                && time(file).plus(Checkpoint.ONE_BACKUP).isBefore(time(newest));
    }

    private static @Nullable Datafile newest(List<Datafile> files) {
        return files.stream().max(Comparator.comparing(OlderDatafiles::time)).orElse(null);
    }

    private static String tag(Datafile file) {
        return file.header().database().tag();
    }

    private static LocalDateTime time(Datafile file) {
        return file.header().checkpoint().time();
    }
}
