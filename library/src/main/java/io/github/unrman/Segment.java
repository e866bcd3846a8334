package io.github.unrman;

import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.internal.snapshot.Snapshot;
import java.util.Locale;
import java.util.stream.Collectors;

/** A segment that was found with no dictionary. */
public final class Segment {
    private final OracleBackup backup;
    private final SegmentSummary summary;

    Segment(OracleBackup backup, SegmentSummary summary) {
        this.backup = backup;
        this.summary = summary;
    }

    /** What its blocks show. */
    public SegmentInfo info() {
        return new SegmentInfo(
                summary.objectId(),
                summary.kind().name().toLowerCase(Locale.ROOT),
                summary.file(),
                summary.tablespace(),
                summary.blocks(),
                summary.rows(),
                summary.columns().stream().map(Object::toString).collect(Collectors.joining(", ")),
                summary.live(),
                summary.remark());
    }

    /** Its rows, in the guessed columns. */
    public Table table() {
        Snapshot snapshot = backup.repository().snapshot();
        return new Table(backup, snapshot.table("", snapshot.define(summary)), false);
    }
}
