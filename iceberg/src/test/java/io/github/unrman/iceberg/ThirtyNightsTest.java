package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.BatchOptions;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.PointInTime;
import io.github.unrman.SyncResult;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.fixture.Generate;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A database at work, with a level 0 now and then, a level 1 on the other nights, and a sync after each. */
class ThirtyNightsTest {
    private static final int NIGHTS = 30;
    private static final IntSummaryStatistics PARTLY_KEPT = new IntSummaryStatistics();

    @TempDir
    Path folder;

    static LongStream seeds() {
        long first = Long.getLong("unrman.firstSeed", 0);
        return LongStream.range(first, first + Integer.getInteger("unrman.seeds", 1));
    }

    /** How often one history does so is chance, as most of its tables fit into one range. */
    @AfterAll
    static void tablesOftenKeepSomeFiles() {
        assertThat(PARTLY_KEPT.getAverage()).isGreaterThan(NIGHTS / 3);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everySnapshotEqualsTheExportOfItsNight(long seed) throws Exception {
        SplittableRandom random = new SplittableRandom(seed);
        History history = new Scenario(seed)
                .blockSizes(2048 << random.nextInt(3), 8192)
                .with(
                        Activity.LOBS,
                        Activity.LONG_LOBS,
                        Activity.INDEX_ORGANIZED,
                        Activity.TRUNCATE,
                        Activity.PARTITIONS,
                        Activity.COMPRESSED_ROWS)
                .run(folder);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        Path lake = folder.resolve("lake");
        // Some nights are only a moment apart, so that a commit is all that happens in them.
        List<Long> commits = history.tables().stream()
                .flatMap(table -> table.changes().stream())
                .map(change -> change.commitScn())
                .toList();
        TreeSet<Long> chosen = new TreeSet<>();
        while (chosen.size() < NIGHTS) {
            long commit = commits.get(random.nextInt(commits.size()));
            chosen.addAll(
                    random.nextBoolean() && chosen.size() < NIGHTS - 1 ? List.of(commit - 1, commit) : List.of(commit));
        }
        List<Long> scns = List.copyOf(chosen);

        Map<String, List<String>> exports = new TreeMap<>();
        Set<Path> tables = new TreeSet<>();
        int synced = 0;
        int unread = 0;
        int partly = 0;
        Path pieces = null;
        WrittenBackup parent = null;
        for (int night = 0; night < NIGHTS; night++) {
            long scn = scns.get(night);
            long room = (night + 1 < NIGHTS ? scns.get(night + 1) : history.lastScn()) - scn - 1;
            boolean busy = room > 0 && random.nextInt(3) == 0;
            long end = busy ? scn + Math.min(room, 30) : scn;
            Copy copy = history.busyCopy(scn, end).undoLast().oneCheckpoint().writeTo(folder.resolve("copy" + night));
            // The writer draws a set's count, so two sets of one second could get one identity.
            Backup backup =
                    Backup.of(Generate.plainest()).time(history.timeOf(scn).plusSeconds(night));
            for (int container : copy.files().stream()
                    .map(Copy.File::containerId)
                    .distinct()
                    .sorted()
                    .toList()) {
                backup.datafiles(copy.paths(file -> file.containerId() == container));
            }
            pieces = night % 10 == 0 ? folder.resolve("pieces" + night) : pieces;
            parent = (night % 10 == 0 ? backup.level0() : backup.level1Since(parent))
                    .tag("NIGHT" + night)
                    .writeTo(Files.createDirectories(pieces.resolve("night" + night)));
            boolean recovered = !busy && random.nextInt(8) == 0;
            List<String> sources = Stream.of(pieces, recovered ? logs : null)
                    .filter(Objects::nonNull)
                    .map(Path::toString)
                    .toList();
            OpenOptions options = Lakes.options().asOf(recovered ? PointInTime.of(scn + Math.max(0, room)) : null);
            try (OracleBackup tonight = OracleBackup.open(sources, options)) {
                SyncResult result = tonight.sync(new BatchOptions().schemas(List.of("APP")), Lakes.in(lake));
                assertThat(result.refused())
                        .as("%s, night %d", history, night)
                        .allMatch(refused -> refused.kind() == Refusal.Kind.UNSETTLED
                                || (refused.refusal().reason() == Reason.MISMATCH
                                        && truncatedBetween(history, refused.table(), scn, end)));
                for (SyncResult.Synced each : result.tables()) {
                    String name = each.scan().origin().toString();
                    Path home = lake.resolve(name.replace('.', '/'));
                    Table table = Lakes.table(home);
                    List<String> export = Lakes.rows(tonight.table(name).scan());
                    assertThat(Lakes.rows(table))
                            .as("%s, night %d, %s", history, night, each)
                            .isEqualTo(export);
                    assertThat(each.scan().rows()).isEqualTo(export.size());
                    if (each.change() != SyncResult.Change.UNCHANGED) {
                        exports.put(home + " " + each.scan().scn(), export);
                    }
                    tables.add(home);
                    synced++;
                    unread += each.bytesRead() == 0 ? 1 : 0;
                    partly += each.filesWritten() > 0 && each.filesKept() > 0 ? 1 : 0;
                }
            }
        }
        assertThat(synced)
                .as("tables that were not refused")
                .isGreaterThan(NIGHTS * history.tables().size() * 3 / 4);
        assertThat(unread).as("tables that were not read").isGreaterThan(NIGHTS / 3);
        assertThat(partly).as("tables that kept some files").isPositive();
        PARTLY_KEPT.accept(partly);

        Map<String, List<String>> travelled = new TreeMap<>();
        for (Path home : tables) {
            Table table = Lakes.table(home);
            for (Snapshot snapshot : table.snapshots()) {
                travelled.put(home + " " + snapshot.summary().get("unrman.scn"), Lakes.rows(table, snapshot));
            }
        }
        assertThat(travelled).isEqualTo(exports);
        TableModel still = history.still();
        assertThat(Lakes.table(lake.resolve(still.name().replace('.', '/'))).snapshots())
                .hasSize(1);
        if (Lakes.hasPyIceberg()) {
            assertThat(Lakes.byPyIceberg(tables)).isEqualTo(exports);
        }
    }

    /** Without logs, such a table's dictionary row and its segment may be of different sides of the TRUNCATE. */
    private static boolean truncatedBetween(History history, String name, long first, long last) {
        return history.tables().stream()
                .filter(table -> table.name().equals(name))
                .flatMap(table -> table.changes().stream())
                .anyMatch(change -> change.operation() == Change.Operation.TRUNCATE
                        && change.commitScn() > first
                        && change.firstScn() <= last);
    }
}
