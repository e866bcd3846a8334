package io.github.unrman.cli;

import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanOptions;
import io.github.unrman.ScanPlan;
import io.github.unrman.Values;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.XmlTokens;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Binary XML through the ways out. */
class BinaryXmlTest {
    private static final String DOCUMENT = "<a xmlns=\"urn:u\" b=\"&quot;\">it's &lt;é&gt;</a>";

    @TempDir
    static Path backup;

    @TempDir
    Path folder;

    @BeforeAll
    static void write() {
        XmlTokens tokens = new XmlTokens(1);
        Database database = new Database("ORCL");
        String columns = "ID NUMBER(9), X XMLTYPE BINARY XML";
        database.table("APP.T", columns).row(1, tokens.encode(DOCUMENT)).row(2, null);
        database.table("APP.ODD", columns).row(1, XmlTokens.hex("9f0143 9e000000 e9 a0"));
        database.table("APP.NEW", columns)
                .row(
                        1,
                        XmlTokens.hex(
                                "9f0242 f808010000000000000005 f9000000090201000001 0174 9e000000 f501 0031 d9a0"));
        XmlTokens.addTo(database.root(), tokens);
        database.write(backup);
    }

    private static String exported(String format, Object... more) {
        Stream<Object> words = Stream.of("export", backup, "--table", "APP.T", "-o", "-", "--format", format);
        return unrman(Stream.concat(words, Stream.of(more)).toArray()).exits(0).out();
    }

    @Test
    void everyFormatHasItsText() throws IOException {
        assertThat(exported("csv")).contains('"' + DOCUMENT.replace("\"", "\"\"") + '"');
        assertThat(JSON.std.mapFrom(exported("jsonl").lines().findFirst().orElseThrow()))
                .containsEntry("X", DOCUMENT);
        assertThat(exported("sql")).contains("XMLTYPE(", "it''s ");
        assertThat(exported("jsonl", "--column-type", "X=bytes")).doesNotContain("urn:u");
        assertThat(unrman("head", backup, "--table", "APP.T").exits(0).out()).contains("<a xmlns=");

        Path lobs = folder.resolve("lobs");
        String line = exported("jsonl", "--lobs-to", lobs).lines().findFirst().orElseThrow();
        assertThat(Files.readString(lobs.resolve(
                        (String) Objects.requireNonNull(JSON.std.mapFrom(line).get("X")))))
                .isEqualTo(DOCUMENT);
    }

    @Test
    void aBatchAndALakeTakeIt() {
        unrman("export", backup, "--schema", "APP", "--tables", "T", "-o", folder.resolve("batch"))
                .exits(0, "2 rows");
        unrman("sync", backup, "--schema", "APP", "--tables", "T", "-o", folder.resolve("lake"))
                .exits(0, "2 rows");
    }

    /** As Spark's executors get it. */
    @Test
    void aSharedPlanCarriesItsTokens() throws Exception {
        List<String> sources = List.of(backup.toString());
        try (OracleBackup driver = OracleBackup.open(sources, new OpenOptions().cacheFolder(null));
                OracleBackup executor = OracleBackup.open(sources, new OpenOptions().cacheFolder(null))) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(driver.table("APP.T").plan(new ScanOptions(), 1 << 20));
            ScanPlan plan =
                    (ScanPlan) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            try (var reader = plan.reader(executor, 0)) {
                assertThat(Values.text(Objects.requireNonNull(reader.next()), 1, 0))
                        .isEqualTo(DOCUMENT);
            }
        }
    }

    @Test
    void anUnknownInstructionIsABadValueThatProbeNames() {
        unrman("head", backup, "--table", "APP.ODD").exits(3, "column X", "unknown instruction 0xE9", "--column-type");
        assertThat(unrman("probe", backup).out())
                .contains("unknown instruction 0xE9")
                .doesNotContain("urn:u");
        unrman("verify", backup).exits(0);
    }

    @Test
    void version2NeedsOraclesParser() throws Exception {
        ProcessBuilder program = Run.process("head", backup, "--table", "APP.NEW");
        program.command().replaceAll(word -> word.replace("xmlparserv2", "absent"));
        Run.of(program).exits(3, "column X", "version 2", "--xml-parser");
        unrman("head", backup, "--table", "APP.NEW", "--xml-parser", folder.resolve("none.jar"))
                .exits(2, "none.jar is not a file");
    }
}
