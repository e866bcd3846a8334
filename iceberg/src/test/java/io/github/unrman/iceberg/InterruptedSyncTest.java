package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.OracleBackup;
import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.sync.LakeSync;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that are killed, or overtaken by another. */
class InterruptedSyncTest {
    @TempDir
    Path folder;

    private static final class Killed extends Error {
        private static final long serialVersionUID = 1L;
    }

    private Path night(Nights nights, String name) {
        return nights.next(database -> database.table("APP.T", "ID NUMBER(10), NAME VARCHAR2(80)")
                .rows(3000, i -> new Object[] {i, i % 2000 == 0 ? name : "name " + i}));
    }

    /** From the kill on, nothing reaches the disk, not even a clean-up. */
    @Test
    void aKillAtAnyWriteLeavesOneNightOrTheOther() {
        Nights nights = new Nights(folder);
        List<Path> backups = List.of(night(nights, "first"), night(nights, "other"));
        List<List<String>> rows =
                backups.stream().map(InterruptedSyncTest::export).toList();
        Set<String> outcomes = new TreeSet<>();
        boolean killed = true;
        for (int writes = 0; killed; writes++) {
            killed = false;
            Path lake = folder.resolve("lake" + writes);
            for (int night = 0; night < 2; night++) {
                AtomicInteger left = new AtomicInteger(writes);
                try {
                    sync(backups.get(night), lake, step -> {
                        if (step.startsWith("commit") ? left.decrementAndGet() < 0 : left.get() < 0) {
                            throw new Killed();
                        }
                    });
                } catch (Killed expected) {
                    killed = true;
                    Table table = Lakes.table(lake.resolve("APP/T"));
                    outcomes.add(night + ":" + (table == null ? "none" : rows.indexOf(Lakes.rows(table))));
                }
                sync(backups.get(night), lake, step -> {});
                Table table = Lakes.table(lake.resolve("APP/T"));
                assertThat(Lakes.rows(table)).isEqualTo(rows.get(night));
                assertThat(table.snapshots()).hasSize(night + 1);
                assertThat(lake.resolve("APP/T/metadata/version-hint.text")).hasContent("" + (night + 1));
            }
        }
        assertThat(outcomes).containsExactly("0:0", "0:none", "1:0", "1:1");
    }

    @Test
    void aRunThatIsOvertakenCommitsNothing() throws IOException {
        Nights nights = new Nights(folder);
        Path lake = folder.resolve("lake");
        for (int round = 1; round <= 2; round++) {
            Path slow = night(nights, "slow" + round);
            Path fast = night(nights, "fast" + round);
            AtomicBoolean overtaken = new AtomicBoolean();
            LakeSync.Report report = sync(slow, lake, step -> {
                if (step.startsWith("commit") && step.endsWith(".metadata.json") && !overtaken.getAndSet(true)) {
                    sync(fast, lake, other -> {});
                }
            });
            assertThat(report.refused().get("APP.T")).hasMessageContaining("another writer");
            Table table = Lakes.table(lake.resolve("APP/T"));
            assertThat(Lakes.rows(table)).isEqualTo(export(fast));
            assertThat(table.snapshots()).hasSize(round);
        }
        try (Stream<Path> files = Files.walk(lake)) {
            assertThat(files.map(Path::toString)).noneMatch(file -> file.matches(".*/data/(5|15)000000-.*parquet"));
        }
    }

    @Test
    void aFailureAfterTheCommitKeepsItsFiles() {
        Path backup = night(new Nights(folder), "first");
        Path lake = folder.resolve("lake");
        assertThatThrownBy(() -> sync(backup, lake, step -> {
                    if (step.startsWith("commit") && step.endsWith("version-hint.text")) {
                        throw Refusal.environment("the disk is full", null);
                    }
                }))
                .hasMessageContaining("the disk is full");
        assertThat(Lakes.rows(Lakes.table(lake.resolve("APP/T")))).isEqualTo(export(backup));
    }

    private static List<String> export(Path source) {
        try (OracleBackup backup = Lakes.open(source)) {
            return Lakes.rows(backup.table("APP.T").scan());
        }
    }

    /** The watcher hears of each call to the destination and its files before it is made. */
    private static LakeSync.Report sync(Path source, Path lake, Consumer<String> watcher) {
        Options options = Options.NONE.with(Option.THREADS, 1).with(LakeSync.RANGE_BYTES, 32L << 10);
        try (LocalSources files = new LocalSources();
                Repository repository = new Repository(files.add(List.of(source.toString())), List.of(), options)) {
            return LakeSync.run(
                    repository,
                    watched(Destination.class, new LocalDestination(files, false), watcher),
                    options.with(LakeSync.WAREHOUSE, lake.toString()));
        }
    }

    private static <T> T watched(Class<T> type, Object real, Consumer<String> watcher) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    watcher.accept(method.getName() + (arguments == null ? "" : " " + arguments[0]));
                    try {
                        Object result = method.invoke(real, arguments);
                        return result instanceof Destination || result instanceof Destination.PendingFile
                                ? watched(method.getReturnType(), result, watcher)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
