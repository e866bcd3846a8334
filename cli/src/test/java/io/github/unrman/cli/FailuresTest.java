package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.value.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each failure has its exit code and its cause, and leaves no file. */
class FailuresTest {
    @TempDir
    Path source;

    @TempDir
    Path outputs;

    @AfterEach
    void nothingIsLeft() {
        assertThat(outputs).isEmptyDirectory();
    }

    private Run export(Path from, String table, Object... more) {
        Stream<Object> args = Stream.of("export", from, "--table", table, "-o", outputs.resolve("out.parquet"));
        return unrman(Stream.concat(args, Stream.of(more)).toArray());
    }

    private static byte[] samplePiece() throws IOException {
        return Files.readAllBytes(Run.SAMPLE_PIECE);
    }

    @Test
    void aTruncatedPiece() throws IOException {
        byte[] piece = samplePiece();
        Files.write(source.resolve("cut.bkp"), Arrays.copyOf(piece, piece.length * 3 / 4));
        export(source, "SALES.ORDERS").exits(3, "cut.bkp");
    }

    @Test
    void aRandomFile() throws IOException {
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        export(Files.write(source.resolve("noise.bkp"), noise), "SALES.ORDERS").exits(3, "no datafile");
        unrman("inspect", source).exits(3, "no backup piece");
    }

    @Test
    void anEmptyFolderOrNone() {
        export(source, "SALES.ORDERS").exits(3, source + " holds no files");
        export(source.resolve("none"), "SALES.ORDERS").exits(2, "no such file or folder");
    }

    @Test
    void aWrongTableName() {
        export(SAMPLE, "SALES.ORDRES").exits(2, "no table SALES.ORDRES", "Did you mean SHOP1.SALES.ORDERS");
    }

    @Test
    void noDictionary() {
        Database database = new Database("ORCL");
        database.table("APP.T", "ID NUMBER").row(1);
        Path users = database.write(source).paths(database.tablespace("USERS")).get(0);
        export(users, "APP.T").exits(3, "no SYSTEM datafile", "unrman segments");
        unrman("export", users, "--object-id", 999_999, "--columns", "ID NUMBER", "-o", outputs.resolve("o"))
                .exits(3, "999999");
    }

    @Test
    void uncommittedRowsAndBadValues() {
        Database database = new Database("ORCL");
        database.table("APP.BUSY", "ID NUMBER").row(1).locked(row -> true);
        database.table("APP.BAD", "DAY DATE").row(Stored.hex("00000000000000"));
        database.write(source);
        export(source, "APP.BUSY").exits(4, "APP.BUSY", "--as-stored");
        export(source, "APP.BAD").exits(3, "APP.BAD", "column DAY", "ROWID ", "00000000000000");
        unrman("head", source, "-t", "APP.BUSY", "--as-stored").exits(0, "1 in doubt");
        unrman("export", source, "-t", "APP.BAD", "--on-bad-value", "null", "--quiet", "-o", source.resolve("o"))
                .exits(5, "DAY: 1 bad value");
    }

    @Test
    void anOutputThatCannotBeWritten() throws IOException {
        Path existing = Files.writeString(source.resolve("existing.parquet"), "mine");
        Path piece = Files.write(source.resolve("piece"), samplePiece());
        unrman("export", piece, "-t", "ORDERS", "-o", existing).exits(2, "exists", "--overwrite");
        export(piece, "ORDERS", "--manifest", existing).exits(2, "exists");
        export(piece, "ORDERS", "--manifest", outputs.resolve("out.parquet")).exits(2, "two outputs");
        unrman("export", source, "-t", "ORDERS", "-o", piece, "--overwrite").exits(2, "one of the sources");
        unrman("export", piece, "-t", "ORDERS", "-o", outputs).exits(2, "is a folder");
        unrman("export", piece, "-t", "ORDERS", "-o", outputs.resolve("no/file"))
                .exits(1, "there is no folder");
        assertThat(existing).hasContent("mine");
        assertThat(piece).hasBinaryContent(samplePiece());
    }

    @Test
    void wrongUsage() {
        unrman().exits(2, "Commands:");
        unrman("exprot", SAMPLE).exits(2, "Did you mean", "export");
        unrman("export", SAMPLE, "-t", "ORDERS").exits(2, "-o FILE");
        unrman("head", SAMPLE).exits(2, "--table");
        unrman("head", SAMPLE, "--object-id", 5).exits(2, "needs --columns");
        export(SAMPLE, "ORDERS", "--columns", "ID").exits(2, "--select");
        export(SAMPLE, "ORDERS", "--compression", "zip").exits(2, "--compression", "ZSTD");
        export(SAMPLE, "ORDERS", "--threads", -1).exits(2, "threads");
        export(SAMPLE, "ORDERS", "--until", "soon").exits(2, "neither an SCN nor a time");
    }

    @Test
    void aStackTraceOnlyOnRequest() {
        assertThat(export(SAMPLE, "NONE", "--debug").err()).contains("at io.github.unrman");
    }
}
