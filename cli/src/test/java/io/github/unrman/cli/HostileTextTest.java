package io.github.unrman.cli;

import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Names and values from a backup stay text, and secrets stay unread. */
class HostileTextTest {
    private static final String STEERING = "\033[2J\r\n" + (char) 0x9B + (char) 0x202E;
    private static final String TABLE = "APP.\"T\033[2J\"";

    @TempDir
    static Path folder;

    static Path source;

    @BeforeAll
    static void writeDatabase() {
        source = folder.resolve("it's $(here) \033");
        Database database = new Database("ORCL").charset("AL32UTF8");
        database.table(TABLE.replace("\"", ""), "\"C\033[2J\" VARCHAR2(40)").row("a" + STEERING);
        database.write(source);
    }

    @Test
    void noCommandPrintsAControlCharacter() {
        for (String form : List.of("--quiet", "--json")) {
            for (Run run : List.of(
                    unrman("inspect", source, form),
                    unrman("tables", source, form),
                    unrman("segments", source, form),
                    unrman("describe", source, "-t", TABLE, form),
                    unrman("head", source, "-t", TABLE, form),
                    unrman("head", source, "-t", "APP.\"T\033[2\"", form))) {
                assertThat(run.out() + run.err())
                        .containsPattern("\\\\(u00|x)1[bB]")
                        .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]");
            }
        }
    }

    @Test
    void jsonKeepsTheExactValue() throws IOException {
        assertThat(unrman("head", source, "-t", TABLE, "--json").json("rows", 0, 0))
                .isEqualTo("a" + STEERING);
    }

    @Test
    void theCommandThatSegmentsPrintsSurvivesAShell() throws Exception {
        List<String> commands = unrman("segments", source)
                .exits(0)
                .out()
                .lines()
                .filter(line -> line.startsWith("  unrman export"))
                .toList();
        String script = "unrman() { printf '%s\\0' \"$@\"; }\n" + commands.get(commands.size() - 1);
        String[] words = Run.of(new ProcessBuilder("bash", "-c", script).directory(folder.toFile()))
                .exits(0)
                .out()
                .split("\0");
        assertThat(words).startsWith("export", source.toString());
        words[words.length - 1] = folder.resolve("pasted.parquet").toString();
        unrman((Object[]) words).exits(0, "1 row of object");
    }

    @Test
    void passwordHashesShowOnlyWhenTheirTableIsNamed() {
        String hash = Container.PASSWORD_HASH.substring(2, 20);
        String hex = HexFormat.of().withUpperCase().formatHex(hash.getBytes(StandardCharsets.US_ASCII));
        for (String command : List.of("inspect", "tables", "segments")) {
            assertThat(unrman(command, source, "--json").exits(0).out()).doesNotContain(hash, hex);
        }
        assertThat(unrman("head", source, "-t", "SYS.USER$", "--json").exits(0).out())
                .contains(hash);
    }
}
