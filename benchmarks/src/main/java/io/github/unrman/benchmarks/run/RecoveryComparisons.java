package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What it costs to settle transactions from undo, and to salvage a damaged table. */
final class RecoveryComparisons {
    private static final long HISTORY_STEPS = 20_000;
    private static final long SALVAGED_ROWS = 2_000_000;
    private static final int BLOCKS_PER_DAMAGE = 100;
    private static final int EXIT_PARTIAL = 5;

    private RecoveryComparisons() {}

    static void run(Bench bench) throws Exception {
        settling(bench);
        salvage(bench);
        StoredFormComparisons.run(bench);
    }

    private static void settling(Bench bench) throws Exception {
        long steps = bench.scaled(HISTORY_STEPS);
        Path folder = bench.data.folder("history", steps, target -> {
            History history =
                    new Scenario(1).tenancy(Tenancy.NON_CDB).steps((int) steps).run(target.resolve("run"));
            long scn = history.scnAt(0.9);
            history.quietCopy(scn).writeTo(target.resolve("copy"));
            Files.write(
                    target.resolve("model"),
                    List.of(
                            history.orders().name(),
                            Integer.toString(history.orders().rowsAt(scn).size())));
            FileTrees.delete(target.resolve("run"));
        });
        List<String> model = Files.readAllLines(folder.resolve("model"));
        Path settled = bench.scratch("settled.parquet");
        List<Timing> best = bench.race(
                bench.tries,
                bench.export(folder.resolve("copy"), model.get(0), settled),
                bench.export(folder.resolve("copy"), model.get(0), bench.scratch("stored.parquet"))
                        .with("--as-stored"));
        Fingerprint.of(settled).requireRows(Long.parseLong(model.get(1)));
        bench.report.times(
                "Settling " + model.get(1) + " rows of an open database",
                best.get(0),
                "--as-stored",
                best.get(1),
                Target.REPORTED);
    }

    private static void salvage(Bench bench) throws Exception {
        long rows = bench.scaled(SALVAGED_ROWS);
        Path damaged = bench.data
                .backup(Recipe.MAIN.packed("damaged", RecoveryComparisons::damage), rows)
                .source();
        Path salvaged = bench.scratch("salvaged.parquet");
        List<Timing> best = bench.race(
                bench.tries,
                bench.export(damaged, BenchmarkTable.NAME, salvaged)
                        .with("--salvage")
                        .exitingWith(EXIT_PARTIAL),
                bench.export(
                        bench.data.backup(Recipe.MAIN, rows).source(),
                        BenchmarkTable.NAME,
                        bench.scratch("whole.parquet")));
        long lost = rows - Fingerprint.of(salvaged).rows();
        if (lost <= 0 || lost > 2 * rows / BLOCKS_PER_DAMAGE) {
            throw new IllegalStateException("salvage lost " + lost + " of " + rows + " rows");
        }
        bench.report.times(
                "--salvage, 1 block in 100 damaged", best.get(0), "the sound backup", best.get(1), Target.REPORTED);
    }

    private static void damage(Database database, Table table, WrittenDatabase written, Path folder)
            throws IOException {
        List<WrittenBlock> blocks = written.segment(table).blocks();
        for (int i = 0; i < blocks.size(); i += BLOCKS_PER_DAMAGE) {
            blocks.get(i).damage(bytes -> bytes.put(bytes.capacity() / 2, (byte) ~bytes.get(bytes.capacity() / 2)));
        }
        for (Path file : written.paths()) {
            Files.move(file, folder.resolve(file.getFileName()));
        }
    }
}
