package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static io.github.unrman.testdata.server.LocalS3.URL;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.live.LocalPostgres;
import io.github.unrman.testdata.server.HttpProxy;
import io.github.unrman.testdata.server.HttpProxy.Fate;
import io.github.unrman.testdata.server.LocalS3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands with sources and outputs in a real store, held against the same commands on local files. */
class S3CommandsTest {
    private static final String PIECE = "sample/" + Run.SAMPLE_PIECE.getFileName();

    private static LocalS3 s3;
    private static String sample;
    private static Path photos;

    @TempDir
    Path folder;

    private HttpProxy proxy;

    @BeforeAll
    static void startServer(@TempDir Path store, @TempDir Path files) throws IOException {
        s3 = new LocalS3(store);
        sample = s3.upload(SAMPLE, "sample");
        Database db = new Database("ORCL");
        // They do not compress, so the table's file has two parts.
        db.table("APP.PHOTOS", "ID NUMBER(9), PHOTO BLOB").rows(10, i -> {
            byte[] photo = new byte[1 << 20];
            new Random(i).nextBytes(photo);
            return new Object[] {i, photo};
        });
        photos = files.resolve("backup");
        Backup.of(Layout.uncompressed(1))
                .datafiles(db.write(files.resolve("db")).paths())
                .writeTo(photos);
        s3.upload(photos, "photos");
    }

    @AfterAll
    static void stopServer() {
        if (s3 != null) {
            s3.close();
        }
    }

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new HttpProxy(s3.port(), Duration.ZERO);
        s3.useHere(proxy.endpoint());
        System.setProperty("aws.maxAttempts", "3");
    }

    @AfterEach
    void stopProxy() throws IOException {
        System.clearProperty("aws.maxAttempts");
        proxy.close();
    }

    /** Manifests name their own place, so they differ. */
    private void assertSameAsLocal(String prefix) throws IOException {
        try (Stream<Path> walk = Files.walk(folder)) {
            List<String> names = walk.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .toList();
            assertThat(s3.keys(prefix + "/"))
                    .isNotEmpty()
                    .map(key -> key.substring(prefix.length() + 1))
                    .containsExactlyInAnyOrderElementsOf(names);
            names.stream()
                    .filter(name -> !name.endsWith(".json"))
                    .forEach(name -> assertThat(folder.resolve(name)).hasBinaryContent(s3.get(prefix + "/" + name)));
        }
    }

    private Run both(String prefix, Path local, String remote, String command) {
        unrman((Object[]) Stream.of(command.split(" "))
                        .map(word -> word.replace("<in>", local.toString()).replace("<out>", folder.toString()))
                        .toArray())
                .exits(0);
        return unrman((Object[]) command.replace("<in>", remote)
                        .replace("<out>", URL + "/" + prefix)
                        .split(" "))
                .exits(0);
    }

    @Test
    void readsAsFromLocalFiles() {
        for (String command : List.of("tables", "describe -t ORDERS", "head -t ORDERS", "segments", "verify")) {
            List<Object> words = new ArrayList<>(List.of(command.split(" ")));
            words.add(SAMPLE);
            Run local = unrman(words.toArray()).exits(0);
            words.set(words.size() - 1, sample);
            assertThat(unrman(words.toArray()).exits(0).out())
                    .isEqualTo(local.out().replace(SAMPLE.toString(), sample));
        }
        assertThat(unrman("inspect", sample, "--json").exits(0).out()).contains(URL + "/" + PIECE);
    }

    @Test
    void writesAsToLocalFiles() throws IOException {
        both("w", SAMPLE, sample, "export <in> -t ORDERS -o <out>/orders.parquet --manifest <out>/orders.json")
                .exits(0, "Wrote " + URL + "/w/orders.parquet (");
        both("w", SAMPLE, sample, "export <in> -t ORDERS -o <out>/split.csv --max-file-size 300k");
        both("w", SAMPLE, sample, "export <in> -t ORDERS -o <out>/by --partition-by STATUS");
        both("w", SAMPLE, sample, "restore <in> --datafile 1 -o <out>/system.dbf")
                .exits(0, URL + "/w/system.dbf");
        both("w", photos, URL + "/photos", "export <in> -t PHOTOS -o <out>/photos.parquet --lobs-to <out>/lobs");
        Run split = both(
                "w", photos, URL + "/photos", "export <in> -t PHOTOS -o <out>/p.parquet --max-file-size 10MB --json");
        assertThat(split.json(0, "file")).isEqualTo(URL + "/w/p.0001.parquet");
        assertSameAsLocal("w");
        unrman("verify", sample, "--manifest", URL + "/w/orders.json").exits(0);
        s3.put("w/orders.parquet", new byte[1]);
        unrman("verify", "--manifest", URL + "/w/orders.json").exits(3);
    }

    @Test
    void restoresAFileOfSeveralWindows(@TempDir Path files) throws IOException {
        Database db = new Database("ORCL");
        // The table lies across the end of the first 32 MB.
        db.table("APP.T", "ID NUMBER(9), FILL CHAR(2000)")
                .in(db.root().tablespace("FAR").startAt(4000))
                .rows(900, i -> new Object[] {i, "row " + i});
        WrittenDatabase written = db.write(files.resolve("db"));
        Path backup = files.resolve("backup");
        Backup.of(Layout.uncompressed(1)).datafiles(written.paths()).writeTo(backup);
        int far = written.datafiles().stream()
                .filter(file -> file.tablespace().equals("FAR"))
                .findFirst()
                .orElseThrow()
                .number();

        both("far", backup, backup.toString(), "restore <in> --datafile " + far + " -o <out>/far.dbf");

        assertThat(Files.size(folder.resolve("far.dbf"))).isGreaterThan(33 << 20);
        assertThat(Arrays.mismatch(s3.get("far/far.dbf"), Files.readAllBytes(folder.resolve("far.dbf"))))
                .isEqualTo(-1);
    }

    @Test
    void readsLogsAndEarlierBackupsAsFromLocalFiles(@TempDir Path files) throws Exception {
        History history = new GuideBackups(files).wrongDelete();
        Path all = Files.createDirectory(files.resolve("all"));
        Files.move(files.resolve("backup"), all.resolve("backup"));
        Files.move(files.resolve("arch"), all.resolve("arch"));
        String remote = s3.upload(all, "night");

        assertThat(unrman("history", remote, "-t", "ORDERS").exits(0).out())
                .contains("MONDAY", "TUESDAY")
                .isEqualTo(unrman("history", all, "-t", "ORDERS").exits(0).out());
        both("past", all, remote, "changes <in> -t ORDERS --from scn:" + history.scnAt(0.5) + " -o <out>/changes.csv");
        both("past", all, remote, "diff <in> -t ORDERS --from MONDAY --to TUESDAY -o <out>/nights.csv");
        both("past", all, remote, "diff <in> -t ORDERS --from scn:" + history.scnAt(0.5) + " -o <out>/undo.sql");
        assertSameAsLocal("past");
        assertThat(folder.resolve("changes.csv")).content().contains("DELETE");
        assertThat(folder.resolve("nights.csv")).content().contains("DELETE");

        try (LocalPostgres postgres = LocalPostgres.start("-c fsync=off")) {
            String url = postgres.newDatabase();
            Path password = Files.writeString(files.resolve("password"), postgres.password());
            long scn = history.scnAt(0.5);
            String load = "load %s -t ORDERS --as-of scn:%d --jdbc %s --user %s --password-file %s";
            unrman((Object[]) load.formatted(remote, scn, url, LocalPostgres.USER, password)
                            .split(" "))
                    .exits(0);
            try (Connection connection = postgres.connect(url);
                    Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery("SELECT id FROM app.orders")) {
                List<Object> ids = new ArrayList<>();
                while (rows.next()) {
                    ids.add(rows.getObject(1));
                }
                assertThat(ids)
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(history.orders().rowsAt(scn).stream()
                                .map(row -> row.values().get(0))
                                .toList());
            }
        }
    }

    @Test
    void replacesOnlyOnRequestAndNeverASource() {
        s3.put("taken.parquet", new byte[1]);
        unrman("export", SAMPLE, "-t", "ORDERS", "-o", URL + "/taken.parquet").exits(2, "exists", "--overwrite");
        assertThat(s3.get("taken.parquet")).hasSize(1);
        unrman("export", SAMPLE, "-t", "ORDERS", "-o", URL + "/taken.parquet", "--overwrite")
                .exits(0);
        assertThat(s3.get("taken.parquet")).startsWith('P', 'A', 'R', '1');
        unrman("restore", sample, "--datafile", 1, "-o", URL + "/" + PIECE, "--overwrite")
                .exits(2, "one of the sources");
        unrman("export", SAMPLE, "-t", "ORDERS", "-o", "s3://nowhere/x.parquet").exits(1, "NoSuchBucket");
        unrman("tables", URL + "/nothing").exits(2, URL + "/nothing");
    }

    @Test
    void namesAnArchivedObject() {
        proxy.follow(request -> request.startsWith("GET /lake/" + PIECE) ? Fate.ARCHIVED : Fate.PASSED);
        unrman("export", sample, "-t", "ORDERS", "-o", folder.resolve("o.parquet"), "--salvage")
                .exits(1, URL + "/" + PIECE + ": it is archived");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void resumesABatch() throws IOException {
        proxy.follow(request -> request.startsWith("PUT /lake/batch/schema.sql") ? Fate.DROPPED : Fate.PASSED);
        unrman("export", sample, "--all", "-o", URL + "/batch/").exits(1, "schema.sql");
        assertThat(s3.keys("batch/")).anyMatch(key -> key.endsWith("ORDERS.parquet"));
        unrman("export", sample, "--all", "-o", URL + "/batch").exits(2, "unfinished batch");

        List<String> requests = new CopyOnWriteArrayList<>();
        proxy.follow(request -> {
            requests.add(request);
            return Fate.PASSED;
        });
        both("batch", SAMPLE, sample, "export <in> --all -o <out> --resume").exits(0, URL + "/batch/manifest.json");
        assertThat(requests).noneMatch(request -> request.matches("PUT .*\\.parquet.*"));
        assertSameAsLocal("batch");
        unrman("verify", "--manifest", URL + "/batch/manifest.json").exits(0);
    }

    @Test
    void aSignalAbortsTheUpload() throws Exception {
        CompletableFuture<String> partSent = new CompletableFuture<>();
        CompletableFuture<Fate> held = new CompletableFuture<>();
        proxy.follow(request -> {
            if (!request.contains("partNumber")) {
                return Fate.PASSED;
            }
            partSent.complete(request);
            return held.join();
        });
        ProcessBuilder export = Run.process("export", photos, "-t", "PHOTOS", "-o", URL + "/stopped.parquet");
        export.environment().putAll(s3.environment(proxy.endpoint()));
        Process process = export.start();
        try {
            partSent.get(2, TimeUnit.MINUTES);
            assertThat(s3.openUploads()).contains("stopped.parquet");
        } finally {
            process.destroy();
            process.waitFor();
            held.complete(Fate.DROPPED);
        }
        assertThat(s3.openUploads()).doesNotContain("stopped.parquet");
        assertThat(s3.keys("stopped")).isEmpty();
    }

    @Test
    void givesTheRightFileOrNoneOverABadNetwork() {
        Path expected = folder.resolve("photos.parquet");
        unrman("export", photos, "-t", "PHOTOS", "-o", expected).exits(0);
        List<Fate> faults = List.of(Fate.BUSY, Fate.DROPPED, Fate.UNANSWERED, Fate.CUT);
        List<Integer> exits = new ArrayList<>();
        for (int seed = 0; seed < Integer.getInteger("unrman.seeds", 6); seed++) {
            Random random = new Random(seed);
            double share = List.of(0.05, 0.2, 0.9).get(seed % 3);
            proxy.follow(request -> random.nextDouble() < share ? faults.get(random.nextInt(4)) : Fate.PASSED);
            String key = "net/" + seed + ".parquet";
            Run run = unrman("export", URL + "/photos", "-t", "PHOTOS", "-o", URL + "/" + key);
            exits.add(run.exits(run.exit() == 0 ? 0 : 1).exit());
            assertThat(run.err()).doesNotContain("unexpected");
            // After exit 1 it is there only if the store could not be asked whether it had taken it.
            if (run.exit() == 0 || !s3.keys(key).isEmpty()) {
                assertThat(expected).hasBinaryContent(s3.get(key));
            }
        }
        assertThat(exits).contains(1).filteredOn(exit -> exit == 0).hasSizeGreaterThanOrEqualTo(exits.size() / 4 + 1);
    }
}
