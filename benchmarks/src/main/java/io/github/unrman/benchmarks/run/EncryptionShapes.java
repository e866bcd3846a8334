package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.tde.MasterKey;
import io.github.unrman.testdata.tde.TablespaceEncryption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The main table under Transparent Data Encryption. Each backup has its wallet beside it. */
final class EncryptionShapes {
    private static final MasterKey MASTER = MasterKey.of(0);
    private static final int AES256 = 4;

    /** As Oracle does by default: AES192, with salt and MAC. That adds some 130 bytes to a row of 190. */
    private static final String COLUMNS =
            BenchmarkTable.COLUMNS.replaceAll("((ACCOUNT_ID|AMOUNT|DESCRIPTION) \\w+\\(.*?\\))", "$1 ENCRYPT");

    private static final Recipe TABLESPACE =
            Recipe.MAIN.packed("encrypted tablespace", (db, table, written, folder) -> {
                written.paths(db.tablespace(Recipe.TABLESPACE))
                        .forEach(new TablespaceEncryption(MASTER, 1).algorithm(AES256)::encrypt);
                Recipe.MAIN.packing().pack(db, table, written, folder);
                MasterKey.wallet(folder.resolveSibling("wallet"), MASTER);
            });

    private static final Recipe THREE_COLUMNS = new Recipe(
            "main table, 3 encrypted columns",
            (db, rows) -> db.table(BenchmarkTable.NAME, COLUMNS)
                    .in(db.tablespace(Recipe.TABLESPACE))
                    .rows(rows, BenchmarkTable::row),
            (db, table, written, folder) -> {
                Recipe.MAIN.packing().pack(db, table, written, folder);
                MasterKey.wallet(folder.resolveSibling("wallet"), MASTER);
            });

    static final List<Shape> ALL = List.of(
            Shape.of(TABLESPACE, Shape.MAIN_ROW_BYTES, true), Shape.of(THREE_COLUMNS, Shape.MAIN_ROW_BYTES, true));

    private EncryptionShapes() {}

    /** Null for a backup that needs none. */
    static @Nullable Path walletOf(Path source) {
        Path wallet = source.resolveSibling("wallet");
        return Files.exists(wallet) ? wallet : null;
    }

    /** The whole command, with the opening of the wallet and the proof of the layout. */
    static void againstPlain(Bench bench) throws Exception {
        Path plainFile = bench.scratch("plain.parquet");
        Path decryptedFile = bench.scratch("decrypted.parquet");
        Job plain = bench.export(bench.data.backup(Recipe.MAIN, bench.rows).source(), BenchmarkTable.NAME, plainFile);
        for (Recipe recipe : List.of(TABLESPACE, THREE_COLUMNS)) {
            Path source = bench.data.backup(recipe, bench.rows).source();
            Job decrypting = bench.export(source, BenchmarkTable.NAME, decryptedFile)
                    .with("--wallet", source.resolveSibling("wallet"));
            List<Timing> best = bench.race(bench.tries, decrypting, plain);
            Fingerprint.of(decryptedFile).requireRows(bench.rows).requireSameAs(Fingerprint.of(plainFile));
            bench.report.times(
                    "Export of the " + recipe.name(),
                    best.get(0),
                    "the plain table",
                    best.get(1),
                    Target.timesFaster(0.7, Target.NONE));
        }
    }
}
