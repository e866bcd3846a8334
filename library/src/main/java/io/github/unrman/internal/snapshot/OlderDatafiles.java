package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Sequel;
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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the datafiles that come from an earlier backup than the rest, since a backup set is absent. Files that redo has
 * brought forward have the new checkpoint, and are not among them.
 */
public final class OlderDatafiles {
    private OlderDatafiles() {}

    /**
     * Why a table cannot be read as of the newest backup, or null. Read-only files are never too old.
     *
     * @param container null if the table is read with no dictionary
     */
    public static @Nullable Refusal neededBy(TableDefinition table, @Nullable Container container, List<Datafile> all) {
        Datafile newestOfAll = newest(all);
        if (newestOfAll == null
                || all.stream().noneMatch(file -> file.sequel().leftBehind() || isFarBehind(file, newestOfAll))) {
            return null;
        }
        List<Datafile> needed = new ArrayList<>();
        table.segments()
                .map(SegmentRef::tablespace)
                .filter(space -> !space.frozen())
                .forEach(space -> needed.addAll(space.files()));
        List<Datafile> own;
        if (container == null) {
            // Only the headers tell that a file is not read-only. Containers may have schedules of their own.
            needed.removeIf(file -> file.header().isClosed() && !file.sequel().sharedCheckpoint());
            boolean oneContainer =
                    all.stream().filter(file -> file.header().rootRdba() != 0).count() <= 1;
            own = oneContainer ? all : needed;
        } else {
            own = all.stream().filter(container::owns).toList();
            needed.addAll(
                    0,
                    own.stream()
                            .filter(file -> file.header().tablespaceNumber() == 0)
                            .toList());
        }
        Datafile newest = Objects.requireNonNullElse(newest(own), newestOfAll);
        // With no dictionary, a file's container is newer if every container is.
        boolean allNewer = container == null
                && all.stream()
                        .noneMatch(file ->
                                file.header().rootRdba() != 0 && file.sequel().leftBehind());
        for (Datafile file : needed) {
            Sequel sequel = file.sequel();
            boolean containerRepeated = allNewer || newest.header().checkpoint().scn() >= sequel.repeatedScn();
            // A closed PDB keeps its checkpoint, and need not be backed up again.
            boolean containerDue = sequel.ofSameContainers() && !file.header().isClosed();
            if (sequel.leftBehind() && (containerRepeated || containerDue)) {
                return refusal(file, newestOfAll);
            }
            if (isFarBehind(file, newest) && !tag(file).equalsIgnoreCase(tag(newest))) {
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
