package io.github.unrman.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanOptions;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.UserTypes;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.server.LocalS3;
import io.github.unrman.testdata.tde.EncryptedDatabase;
import io.github.unrman.testdata.tde.MasterKey;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

@EnabledForJreRange(maxVersion = 21, disabledReason = "Spark 4.0 runs on Java 17 and 21")
class SparkIT {
    private static final int EVENTS = 60_000;
    private static final String EVERY_TYPE = """
            N NUMBER(10), D NUMBER(9,2), W INTEGER, B NUMBER, F FLOAT, BF BINARY_FLOAT, BD BINARY_DOUBLE, V VARCHAR2(20),
            C CHAR(3), NV NVARCHAR2(9), NC NCHAR(2), DT DATE, T9 TIMESTAMP(9), TZ TIMESTAMP WITH TIME ZONE,
            LTZ TIMESTAMP WITH LOCAL TIME ZONE, R RAW(4), BO BOOLEAN, YM INTERVAL YEAR TO MONTH,
            DS INTERVAL DAY TO SECOND, RID ROWID, CL CLOB, NCL NCLOB, BL BLOB, X XMLTYPE, J JSON, V32 VECTOR, V64 VECTOR,
            V8 VECTOR, VB VECTOR, BFL BFILE, L LONG""";

    @TempDir
    static Path folder;

    private static SparkSession spark;
    private static Path backup;

    @BeforeAll
    static void start() throws IOException {
        Database db = new Database("ORCL").release(Release.V23AI).timeZone("-05:00");
        db.table("APP.TYPES", EVERY_TYPE).rows(3, SparkIT::everyType).row(9);
        db.table("APP.FINE", "T TIMESTAMP(9), N NUMBER(3)").row("2020-01-01T00:00:00.000000001", 1);
        db.table("APP.OPEN", "N NUMBER(9)").rows(10, i -> new Object[] {i}).locked(i -> i == 7);
        new UserTypes(db.root())
                .object("APP.GEO_T", "LAT NUMBER(30,2), NAME VARCHAR2(9)")
                .nestedTable("APP.GEOS_T", "APP.GEO_T")
                .table("APP.OBJECTS", "GEO APP.GEO_T, GEOS APP.GEOS_T, G MDSYS.SDO_GEOMETRY")
                .row(null, null, null)
                .row(
                        List.of(1.5, "a"),
                        Arrays.asList(Arrays.asList(2, null), null),
                        Arrays.asList(2001, null, Arrays.asList(1, 2, null), null, null));
        db.table("APP.EMPTY", "N NUMBER(9)").deferred();
        Table events = db.table("APP.EVENTS", "ID NUMBER(10), NOTE VARCHAR2(400)");
        for (int part = 0; part < 3; part++) {
            long first = part * (EVENTS / 3L);
            events.partition("P" + part)
                    .rows(EVENTS / 3, i -> new Object[] {first + i, "n".repeat(200)})
                    .chained(i -> i % 50 == 0);
        }
        Table holed = db.table("APP.HOLED", "N NUMBER(9)").rows(9000, i -> new Object[] {i});
        WrittenDatabase written = db.write(folder.resolve("files"));
        written.segment(holed).blockOf(5000).edit(block -> block.putInt(24, 1));
        backup = folder.resolve("backup");
        Layout layout = Layout.uncompressed(1).with(Axis.CODEC, Codec.ZSTD).with(Axis.PIECES_PER_SET, 3);
        Backup.of(layout).datafiles(written.paths()).writeTo(backup);
        spark = LocalCluster.start();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static Object[] everyType(long i) {
        OffsetDateTime instant =
                OffsetDateTime.parse("2024-02-29T23:30:00.123456+05:30").plusDays(i);
        return new Object[] {
            i,
            "-1.25",
            i == 0 ? "-5" : "-" + "9".repeat(38),
            "0.0123",
            2.5,
            1.5f,
            -0.1,
            "é🙈" + i,
            "a  ",
            "日本",
            "ab",
            "1969-12-31T23:59:59",
            "9999-12-31T00:00:00.000001",
            instant,
            instant,
            new byte[] {0, -1},
            i == 1,
            Period.of(1, 2, 0),
            Duration.ofSeconds(-90_061),
            "AAASO6AAMAAAAw2AAA",
            "text ".repeat(3000 * (int) i),
            "ü",
            new byte[9000],
            "<a/>",
            "{\"k\":[1,null]}",
            new float[] {1.5f, i},
            new double[] {0.1},
            new byte[] {-1, 2},
            new boolean[] {true, true, true, true, true, true, true, false},
            "DIR/name",
            "long ".repeat(4000)
        };
    }

    private static DataFrameReader reader(String table) {
        return spark.read().format("unrman").option("table", table);
    }

    private static Dataset<Row> table(String name) {
        return reader(name).load(backup.toString());
    }

    private static List<String> json(Dataset<Row> rows) {
        return rows.collectAsList().stream().map(Row::json).toList();
    }

    /** Runs the command line, and gives its messages. */
    private static String export(String table, Path output) throws IOException {
        Process process = new ProcessBuilder(
                        "sh",
                        System.getProperty("unrman.root") + "/cli/target/unrman/bin/unrman",
                        "export",
                        backup.toString(),
                        "--table",
                        table,
                        "--timestamp-unit",
                        "micros",
                        "-o",
                        output.toString())
                .redirectErrorStream(true)
                .start();
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Test
    void objectsEqualTheCommandLinesFile() throws IOException {
        Path file = folder.resolve("objects.parquet");
        assertThat(export("APP.OBJECTS", file)).contains("2 rows");
        Dataset<Row> exported = spark.read().parquet(file.toString());

        assertThat(table("app.objects").schema()).isEqualTo(exported.schema());
        assertThat(json(table("app.objects"))).isEqualTo(json(exported));
    }

    @Test
    void everyTypeEqualsTheCommandLinesFile() throws IOException {
        Path file = folder.resolve("types.parquet");
        assertThat(export("APP.TYPES", file)).contains("4 rows");
        Dataset<Row> exported = spark.read().parquet(file.toString());
        Dataset<Row> direct = table("app.types");
        assertThat(direct.schema()).isEqualTo(exported.schema());
        assertThat(json(direct)).hasSize(4).containsExactlyInAnyOrderElementsOf(json(exported));
    }

    @Test
    void sparkReadsTheEncodingsOfALargeFile() throws IOException {
        Path file = folder.resolve("events.parquet");
        export("APP.EVENTS", file);
        Dataset<Row> exported = spark.read().parquet(file.toString());
        assertThat(exported.count()).isEqualTo(EVENTS);
        assertThat(exported.exceptAll(table("APP.EVENTS")).count()).isZero();
    }

    @Test
    void splitsTogetherGiveEveryRowOnce() {
        Dataset<Row> events = reader("APP.EVENTS").option("splitBytes", 1 << 20).load(backup + "/*");
        assertThat(events.rdd().getNumPartitions()).isGreaterThan(2);
        Row totals =
                events.selectExpr("count(*)", "sum(ID)", "min(length(NOTE))").first();
        assertThat(totals.mkString(" ")).isEqualTo(EVENTS + " " + EVENTS * (EVENTS - 1L) / 2 + " 200");
        assertThat(events.takeAsList(2)).hasSize(2);
        assertThat(reader("APP.EVENTS")
                        .option("partition", "p1")
                        .load(backup.toString())
                        .count())
                .isEqualTo(EVENTS / 3);
        assertThat(table("APP.EMPTY").collectAsList()).isEmpty();
    }

    @Test
    void executorsOpenTheWalletAndNoTaskHoldsAKey() throws IOException {
        String source =
                EncryptedDatabase.backUp(1, folder, folder.resolve("encrypted")).toString();
        Path password = Files.writeString(folder.resolve("password"), MasterKey.PASSWORD + "\n");
        Map<String, String> options = Map.of(
                "path",
                source,
                "walletPasswordFile",
                password.toString(),
                "wallet",
                MasterKey.wallet(folder.resolve("w1"), EncryptedDatabase.OF_COLUMNS)
                                .resolve("ewallet.p12") + ","
                        + MasterKey.wallet(folder.resolve("w2"), EncryptedDatabase.OF_TABLESPACE)
                                .resolve("cwallet.sso"));

        for (String name : List.of("APP.CARDS", "APP.VAULT")) {
            assertThat(json(reader(name).options(options).load()))
                    .hasSize(100)
                    .contains("{\"ID\":7,\"NOTE\":\"" + EncryptedDatabase.TEXT + "7\"}");

            Map<String, String> all = new HashMap<>(options);
            all.put("table", name);
            ByteArrayOutputStream task = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(task)) {
                out.writeObject(new BackupTable(ReadSettings.of(all))
                        .newScanBuilder(CaseInsensitiveStringMap.empty())
                        .build()
                        .toBatch()
                        .createReaderFactory());
            }
            assertThat(task.toString(StandardCharsets.ISO_8859_1)).contains("ewallet.p12");
            assertThat(EncryptedDatabase.showsASecret(task.toByteArray())).isFalse();
        }
        assertThatThrownBy(() -> reader("APP.CARDS").load(source).collectAsList())
                .hasMessageContaining("the option wallet");
    }

    @Test
    void lostDigitsAreABadValueOnlyInAColumnThatIsRead() {
        Dataset<Row> fine = table("APP.FINE");
        assertThatThrownBy(fine::collectAsList).hasMessageContaining("has digits that micros cannot hold");
        assertThat(json(fine.select("N"))).containsExactly("{\"N\":1}");
        assertThat(fine.count()).isEqualTo(1);
    }

    @Test
    void anOnlineBackupIsRecoveredAsForAFile() {
        Path busy = folder.resolve("busy");
        History history = new Scenario(1).run(folder.resolve("history"));
        history.busyCopy(history.scnAt(0.3), history.scnAt(0.7)).oneCheckpoint().writeTo(busy);
        history.writeLogs(busy.resolve("logs"));
        String name = history.orders().name();
        Path file = folder.resolve("busy.parquet");
        try (OracleBackup opened = OracleBackup.open(List.of(busy.toString()), new OpenOptions().cacheFolder(null))) {
            assertThat(opened.table(name)
                            .scan(new ScanOptions().timestampUnit(TimestampUnit.MICROS))
                            .export(file)
                            .scan()
                            .notes())
                    .anyMatch(note -> note.contains("redo was applied"));
        }
        assertThat(json(reader(name).load(busy.toString())))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(json(spark.read().parquet(file.toString())));
    }

    @Test
    void refusalsAreTheCommandLines() throws IOException {
        String uncommitted = export("APP.OPEN", folder.resolve("open.parquet"));
        String cause = uncommitted.substring(uncommitted.indexOf("the rows cannot"), uncommitted.indexOf("unknown"));
        assertThatThrownBy(() -> table("APP.OPEN").takeAsList(1)).hasMessageContaining(cause);
        assertThat(reader("APP.OPEN")
                        .option("asStored", true)
                        .load(backup.toString())
                        .count())
                .isEqualTo(10);
        assertThatThrownBy(() -> table("APP.HOLED").count())
                .hasMessageContaining("1 block that the segment needs is missing");
        assertThatThrownBy(() -> table("APP.EVENT")).isInstanceOf(Refusal.class).hasMessageContaining("APP.EVENTS");
        assertThatThrownBy(() -> reader("APP.OPEN").option("salvage", true).load(backup.toString()))
                .hasMessageContaining("no option salvage");
    }

    @Test
    void readsFromS3(@TempDir Path store) throws IOException {
        try (LocalS3 s3 = new LocalS3(store)) {
            Map.of(
                            "fs.s3a.endpoint",
                            s3.endpoint(),
                            "fs.s3a.endpoint.region",
                            LocalS3.REGION,
                            "fs.s3a.path.style.access",
                            "true",
                            "fs.s3a.connection.ssl.enabled",
                            "false",
                            "fs.s3a.aws.credentials.provider",
                            "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                            "fs.s3a.access.key",
                            LocalS3.KEY,
                            "fs.s3a.secret.key",
                            s3.secret())
                    .forEach(spark.sparkContext().hadoopConfiguration()::set);
            String url = s3.upload(backup, "backup").replace("s3:", "s3a:");
            assertThat(json(reader("APP.TYPES").load(url))).hasSize(4).isEqualTo(json(table("APP.TYPES")));
        }
    }
}
