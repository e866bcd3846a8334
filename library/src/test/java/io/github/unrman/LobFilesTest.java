package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The three images in the datafile of BLOBs that Oracle wrote. */
class LobFilesTest {
    @TempDir
    Path folder;

    private final Path datafile = Corpus.path("real/datafiles/TS_BLOB.DBF");

    private static List<String> digests() {
        String expected = new String(Corpus.bytes("real/datafiles/TS_BLOB.expected.json"), StandardCharsets.UTF_8);
        return Pattern.compile("sha256:(\\w+)")
                .matcher(expected)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private Path export(OpenOptions open, ScanOptions scan) {
        try (OracleBackup backup = Reading.open(datafile, open)) {
            return backup.table(21211, "ID NUMBER(4), MY_BLOB BLOB", null)
                    .scan(scan)
                    .export(folder.resolve("out"))
                    .file();
        }
    }

    @Test
    void blobsComeOutInTheirColumn() {
        Path file = export(options(), new ScanOptions());
        assertThat(DuckDb.query("SELECT sha256(MY_BLOB) FROM read_parquet($file) ORDER BY ID", file))
                .extracting(row -> row.get(0))
                .hasSize(3)
                .isEqualTo(digests());
    }

    @Test
    void blobsComeOutAsFilesBesideWhatTheFolderHeld() throws Exception {
        Path lobs = Files.createDirectory(folder.resolve("lobs"));
        Path mine = Files.writeString(lobs.resolve("mine"), "kept");
        ScanOptions scan = new ScanOptions().lobsTo(lobs);
        assertRefused(Refusal.Kind.USAGE, () -> export(options().overwrite(false), scan))
                .contains("not an empty folder");
        export(options(), scan);
        Path file = export(options(), scan);

        List<String> found = new ArrayList<>();
        for (List<String> row : DuckDb.query("SELECT MY_BLOB FROM read_parquet($file) ORDER BY ID", file)) {
            byte[] image = Files.readAllBytes(lobs.resolve(row.get(0)));
            found.add(HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(image)));
        }
        assertThat(found).isEqualTo(digests());
        assertThat(mine).hasContent("kept");
        assertThat(lobs.toFile().list()).hasSize(2);
    }

    @Test
    void aRefusedExportLeavesNoLobFile() {
        Path lobs = folder.resolve("lobs");
        ScanOptions tooNarrow = new ScanOptions().lobsTo(lobs).columnTypes(List.of("ID=decimal(1,1)"));
        assertRefused(Refusal.Kind.INPUT, () -> export(options(), tooNarrow)).contains("column ID");
        assertThat(lobs).isEmptyDirectory();
    }
}
