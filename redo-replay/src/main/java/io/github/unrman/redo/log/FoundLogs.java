package io.github.unrman.redo.log;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The logs among the sources, of whatever database.
 *
 * @param doubts about backup pieces that hold logs, or may
 */
public record FoundLogs(List<RedoLog> sound, List<UnreadableLog> unreadable, List<String> doubts) {
    /**
     * Reads their headers.
     *
     * @param logs each laid out as a log's file is, and whether it is costly to read except forward
     * @param others the sources that were not recognised
     */
    public static FoundLogs read(Map<Source, Boolean> logs, List<Source> others, List<String> doubts) {
        List<RedoLog> sound = new ArrayList<>();
        List<Source> suspects = new ArrayList<>(others);
        logs.forEach((source, compressed) -> {
            RedoLog log = RedoLog.open(source, compressed);
            if (log == null) {
                suspects.add(source);
            } else if (log.isComplete()) {
                sound.add(log);
            }
        });
        return new FoundLogs(
                sound,
                suspects.stream()
                        .map(source -> UnreadableLog.of(source, sound))
                        .filter(Objects::nonNull)
                        .toList(),
                doubts);
    }

    /** Refuses an incarnation, described in words, if an earlier one went on after it began: it may be a clone's. */
    public void requireNoSource(long dbid, long resetlogsId, String incarnation) {
        for (RedoLog log : sound) {
            if (log.header().dbid() == dbid && log.header().outlives(resetlogsId)) {
                throw Refusal.of(
                        Reason.AMBIGUOUS,
                        "the sources hold incarnations that have branched apart: "
                                + log.header().incarnation() + ", " + incarnation,
                        Remedy.use(Setting.DATABASE, "with one of these names"));
            }
        }
    }

    public static FoundLogs of(List<RedoLog> sound) {
        return new FoundLogs(sound, List.of(), List.of());
    }
}
