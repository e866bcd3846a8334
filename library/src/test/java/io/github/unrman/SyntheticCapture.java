package io.github.unrman;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.UserTypes;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.TableModel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A capture made by our writer. Its answers are spelled out as SQL would, not derived from the stored values. */
final class SyntheticCapture {
    private static final String SCALARS = """
            N\tD\tF\tB\tAT\tFINE\tZONED\tYM\tDS\tOK\tS\tR
            number\tnumber\tfloat\tdouble\ttimestamp\ttimestamp\ttimestamp\tmonths\tseconds\tboolean\ttext\tbinary
            1E-130\t-.5\t3DCCCCCD\tFFF0000000000000\t-4712-01-01T00:00:00.000000000\t1969-12-31T23:59:59.123456789\t\
            2024-03-10T09:30:00.000000000\t-14\t90000.5\ttrue\t436166C3A9\t00FF
            0\tNULL\t7FC00000\tNULL\t1582-10-04T01:02:03.000000000\tNULL\tNULL\tNULL\tNULL\tfalse\tNULL\tNULL
            """;

    private static final String LOBS = """
            J\tV\tC\tB
            json\tvector\ttext\tbinary
            5B20312E35305D\t[1.5E+000,-2.0E+000]\t\t
            NULL\tNULL\t41\t01
            """;

    private SyntheticCapture() {}

    /** A level 0, and a compressed level 1 in which one row of CAPTURE.COUNTERS has changed. */
    static void writeTo(Path capture, Path scratch) throws IOException {
        Database database = new Database("FREE").release(Release.V23AI);
        addScalars(database);
        database.table("CAPTURE.LOBS", "J JSON, V VECTOR(2, FLOAT32), C CLOB, B BLOB")
                .row("[1.5]", new float[] {1.5f, -2}, "", new byte[0])
                .row(null, null, "A", new byte[] {1});
        Table counters =
                database.table("CAPTURE.COUNTERS", "ID NUMBER(9)").row(1).row(1).row(2);
        new UserTypes(database.root())
                .object("CAPTURE.POINT", "X NUMBER(9), Y NUMBER(9)")
                .table("CAPTURE.OBJECTS", "PLACE CAPTURE.POINT")
                .row(List.of(1, 2));
        database.table("CAPTURE.BUSY", "ID NUMBER(9)").row(7);
        database.table("CAPTURE.UNKNOWN_OBJECTS", "ID NUMBER(9)")
                .with(Trait.OBJECT_TABLE)
                .row(7);
        WrittenDatabase first = database.write(scratch.resolve("first"));
        counters.update(2, 3);
        WrittenDatabase second = database.writeAfter(first, scratch.resolve("second"));

        Layout layout = Layout.uncompressed(1);
        WrittenBackup base =
                Backup.of(layout).datafiles(first.paths()).level0().writeTo(capture.resolve("backups/level0"));
        Backup.of(layout.with(Axis.CODEC, Codec.KGC))
                .datafiles(second.paths())
                .level1Since(base)
                .writeTo(capture.resolve("backups/level1"));
        Files.writeString(
                capture.resolve("backups.tsv"),
                "backup\tanswers\tfolders\nlevel0\tloaded\tlevel0\nlevel1\tchanged\tlevel0 level1\n");
        writeAnswers(
                capture.resolve("answers/loaded"),
                "1\n2\n1\n",
                first.checkpoint().scn());
        writeAnswers(
                capture.resolve("answers/changed"),
                "3\n1\n1\n",
                second.checkpoint().scn());
    }

    /** The answer for a simulated table. */
    static Path writeAnswer(Path file, TableModel table, long scn) throws IOException {
        List<Stream<String>> lines = new ArrayList<>();
        lines.add(table.columnsAt(scn).stream().map(TableModel.Column::name));
        lines.add(table.columnsAt(scn).stream()
                .map(column -> column.type().startsWith("NUMBER")
                        ? "number"
                        : column.type().equals("DATE") ? "timestamp" : "text"));
        table.rowsAt(scn).forEach(row -> lines.add(row.values().stream().map(SyntheticCapture::spelled)));
        return Files.write(
                file,
                lines.stream()
                        .map(line -> line.collect(Collectors.joining("\t")))
                        .toList());
    }

    private static String spelled(Object value) {
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + ".000000000";
        }
        return value instanceof String text
                ? HexFormat.of().withUpperCase().formatHex(text.getBytes(StandardCharsets.UTF_8))
                : Objects.toString(value, "NULL");
    }

    private static void addScalars(Database database) {
        database.table("CAPTURE.SCALARS", """
                        N NUMBER, D NUMBER(5,2), F BINARY_FLOAT, B BINARY_DOUBLE, AT DATE, FINE TIMESTAMP(9),
                        ZONED TIMESTAMP WITH TIME ZONE, YM INTERVAL YEAR TO MONTH, DS INTERVAL DAY TO SECOND,
                        OK BOOLEAN, S VARCHAR2(9), R RAW(2)""")
                .row(
                        "1E-130",
                        "-0.50",
                        0.1f,
                        Double.NEGATIVE_INFINITY,
                        "-4711-01-01T00:00:00",
                        "1969-12-31T23:59:59.123456789",
                        OffsetDateTime.parse("2024-03-10T01:30:00-08:00"),
                        Period.of(-1, -2, 0),
                        Duration.parse("P1DT1H0.5S"),
                        true,
                        "Café",
                        new byte[] {0, -1})
                .row(0, null, Float.NaN, null, "1582-10-04T01:02:03", null, null, null, null, false, null, null);
    }

    private static void writeAnswers(Path folder, String counters, long scn) throws IOException {
        String heading = "ID\nnumber\n";
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("CAPTURE.SCALARS.tsv"), SCALARS);
        Files.writeString(folder.resolve("CAPTURE.LOBS.tsv"), LOBS);
        Files.writeString(folder.resolve("CAPTURE.OBJECTS.tsv"), "PLACE\njson\n7B2258223A312C2259223A327D\n");
        Files.writeString(folder.resolve("CAPTURE.COUNTERS.tsv"), heading + counters);
        Files.writeString(folder.resolve("CAPTURE.UNKNOWN_OBJECTS.tsv"), heading + "7\n");
        Files.writeString(folder.resolve("CAPTURE.BUSY@" + (scn - 1) + ".tsv"), heading + "6\n");
        Files.writeString(folder.resolve("CAPTURE.BUSY@" + (scn + 1) + ".tsv"), heading + "7\n");
    }
}
