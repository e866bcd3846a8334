package io.github.unrman.redo.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.block.redo.LogHeader;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogCatalogTest {
    private static final long DBID = 7;
    private static final long INCARNATION = 100;
    private static final long RESETLOGS_SCN = 1;

    private static RedoLog log(int thread, long sequence, long first, long next) {
        return log(DBID, INCARNATION, RESETLOGS_SCN, thread, sequence, first, next, RESETLOGS_SCN);
    }

    private static RedoLog log(
            long dbid,
            long incarnation,
            long resetlogsScn,
            int thread,
            long sequence,
            long first,
            long next,
            long enabled) {
        LogHeader header = new LogHeader(
                dbid,
                "DB",
                0x13000000,
                512,
                false,
                2,
                incarnation,
                resetlogsScn,
                thread,
                sequence,
                new Checkpoint(first, HeaderTime.of(first)),
                new Checkpoint(next, HeaderTime.of(next)),
                enabled,
                true);
        return new RedoLog(header, List.of(), false);
    }

    private static LogCatalog catalog(int threadBitmap, RedoLog... logs) {
        return new LogCatalog(
                FoundLogs.of(List.of(logs)), DBID, INCARNATION, BitSet.valueOf(new long[] {threadBitmap}));
    }

    @Test
    void aGapEndsTheReachAndIsNotPassedQuietly() {
        LogCatalog logs =
                catalog(0b10, log(1, 9, 400, 500), log(1, 5, 100, 200), log(1, 6, 200, 300), log(1, 6, 200, 300));
        assertThat(logs.logs()).hasSize(3);
        assertThat(logs.spans().stream()
                        .map(span -> span.first().scn() + "-" + span.last().scn()))
                .containsExactly("100-299", "400-499");
        assertThat(logs.latest(450)).isEqualTo(499);
        assertThatThrownBy(() -> logs.latest(150))
                .hasMessageContainingAll("thread 1 sequence 7 (and those up to 8)", "reached is 299");
        assertThatThrownBy(() -> logs.requireReach(50, 150))
                .hasMessageContainingAll("holds SCN 51, before sequence 5", "reached is 50");
    }

    @Test
    void theSlowestThreadLimitsTheReachEvenWithNoLogAtHand() {
        assertThat(catalog(0b110, log(1, 5, 100, 300), log(2, 3, 50, 250)).latest(120))
                .isEqualTo(249);
        assertThatThrownBy(() -> catalog(0b110, log(1, 5, 100, 300)).requireReach(120, 121))
                .hasMessageContaining("thread 2");
    }

    @Test
    void aThreadCountsOnlyWhileItIsEnabled() {
        RedoLog enabledLater = log(DBID, INCARNATION, RESETLOGS_SCN, 2, 1, 200, 280, 200);
        assertThat(catalog(0b10, log(1, 5, 100, 300), enabledLater).reach(120)).isEqualTo(279);
        assertThat(catalog(0b10, log(1, 5, 100, 300), log(2, 3, 10, 90)).reach(120))
                .isEqualTo(299);
    }

    @Test
    void whatALaterIncarnationGaveUpIsNotReached() {
        LogCatalog logs = catalog(
                0b10,
                log(1, 5, 100, 300),
                log(DBID, INCARNATION + 1, 250, 1, 1, 250, 900, 250),
                log(8, INCARNATION, 1, 1, 6, 300, 400, 1));
        assertThat(logs.latest(120)).isEqualTo(249);
        assertThatThrownBy(() -> logs.requireReach(120, 260)).hasMessageContaining("RESETLOGS at SCN 250");
    }

    @Test
    void logsAloneOfACloneAndItsSourceNeedAChoice() {
        RedoLog later = log(DBID, 280, 250, 1, 1, 250, 900, 250);
        List<RedoLog> recovered = List.of(log(1, 5, 100, 300), later);
        assertThat(LogCatalog.of(FoundLogs.of(recovered), recovered).logs()).containsExactly(later);

        List<RedoLog> cloned = List.of(log(1, 5, 100, 300), log(1, 6, 300, 400), later);
        assertThatThrownBy(() -> LogCatalog.of(FoundLogs.of(cloned), cloned))
                .hasMessageContainingAll("branched apart", "DB@1 ", "DB@250 ");
        assertThat(LogCatalog.of(FoundLogs.of(cloned), cloned.subList(0, 2)).latest(120))
                .isEqualTo(399);
    }

    @Test
    void aClonesLogsDoNotEndThoseOfASourceThatWentOn() {
        // Its RESETLOGS was at the time 280, as an incarnation's number is that time.
        RedoLog clones = log(DBID, 280, 250, 1, 1, 250, 900, 250);
        assertThat(catalog(0b10, log(1, 5, 100, 300), log(1, 6, 300, 400), clones)
                        .latest(120))
                .isEqualTo(399);
    }
}
