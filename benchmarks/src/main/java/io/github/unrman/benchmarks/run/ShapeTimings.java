package io.github.unrman.benchmarks.run;

import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Wallet;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.tde.MasterKey;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Exports each shape through the launcher and through the Java API in this JVM, both with no index to start from, and
 * sets its datafile bytes per second beside those of a main table of the same size.
 */
final class ShapeTimings {
    private static final long MAIN_ROWS = 600_000;
    private static final int WARM_UPS = 8;

    private final Bench bench;
    private final Path output;
    private final Path apiOutput;

    record Speed(long bytes, Timing commandLine, Timing api) {
        double commandLineRate() {
            return (double) bytes / commandLine.seconds();
        }

        double apiRate() {
            return (double) bytes / api.seconds();
        }
    }

    private ShapeTimings(Bench bench) {
        this.bench = bench;
        output = bench.scratch("command-line.out");
        apiOutput = bench.scratch("api.out");
    }

    static void run(Bench bench) throws Exception {
        new ShapeTimings(bench).runAll();
    }

    private void runAll() throws Exception {
        // Every other shape finds the code that it shares with this one compiled already, so this one must too.
        for (int i = 0; i < WARM_UPS; i++) {
            viaApi(Shape.MAIN, backupOf(Shape.MAIN).source(), rowsOf(Shape.MAIN));
        }
        Speed main = time(Shape.MAIN);
        Fingerprint mainRows = Fingerprint.of(output);
        bench.report.shape(Shape.MAIN.name(), main, main);
        List<Shape> shapes = Stream.of(
                        ValueShapes.ALL, StorageShapes.ALL, BackupShapes.ALL, EncryptionShapes.ALL, OutputShapes.ALL)
                .flatMap(List::stream)
                .filter(shape -> bench.shapes.matcher(shape.name()).find())
                .toList();
        for (Shape shape : shapes) {
            bench.report.attempt(shape.name(), () -> {
                Speed speed = time(shape);
                if (shape.mainRows()) {
                    Fingerprint.of(output).requireSameAs(mainRows);
                    // The same rows count as the same bytes, or empty extents would pass for speed.
                    speed = new Speed(main.bytes(), speed.commandLine(), speed.api());
                }
                bench.report.shape(shape.name(), speed, main);
            });
        }
    }

    private long rowsOf(Shape shape) {
        return Math.max(1, bench.scaled(MAIN_ROWS) * Shape.MAIN_ROW_BYTES / shape.rowBytes());
    }

    private DataSets.Stored backupOf(Shape shape) throws Exception {
        return bench.data.backup(shape.recipe(), rowsOf(shape));
    }

    private Speed time(Shape shape) throws Exception {
        long rows = rowsOf(shape);
        DataSets.Stored backup = backupOf(shape);
        Job export = bench.unrman("export", backup.source(), "-o", output)
                .with(shape.arguments().toArray())
                .deletingFirst(output);
        Path wallet = EncryptionShapes.walletOf(backup.source());
        if (wallet != null) {
            export.with("--wallet", wallet);
        }
        // There are many shapes, so each gets a try less. The API's first one compiles what is new.
        int tries = Math.max(1, bench.tries - 1);
        Timing commandLine = bench.race(tries, export).get(0);
        Timing api = viaApi(shape, backup.source(), rows);
        for (int i = 1; i < Math.max(2, tries); i++) {
            Timing next = viaApi(shape, backup.source(), rows);
            api = next.seconds() < api.seconds() ? next : api;
        }
        Fingerprint.requireSameBytes(output, apiOutput);
        return new Speed(backup.bytes(), commandLine, api);
    }

    private Timing viaApi(Shape shape, Path source, long rows) throws Exception {
        FileTrees.delete(apiOutput);
        Path wallet = EncryptionShapes.walletOf(source);
        return Timing.of(() -> {
            List<Wallet> wallets =
                    wallet == null ? List.of() : List.of(Wallet.open(wallet, MasterKey.PASSWORD::toCharArray));
            try (OracleBackup backup = OracleBackup.open(
                    List.of(source.toString()),
                    new OpenOptions().cacheFolder(null).wallets(wallets))) {
                long exported = shape.scan()
                        .apply(backup)
                        .export(apiOutput, shape.format())
                        .scan()
                        .rows();
                Fingerprint.requireRows(exported, rows);
                return exported;
            }
        });
    }
}
