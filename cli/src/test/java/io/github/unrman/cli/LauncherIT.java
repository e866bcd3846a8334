package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built program, in a process of its own. */
class LauncherIT {
    private static final Path PROGRAM = Path.of(System.getProperty("unrman.root"), "cli/target/unrman/bin/unrman");

    @TempDir
    Path folder;

    /** The script finds the program in $0, and the sample in $1. */
    private ProcessBuilder shell(String script) {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", script, PROGRAM.toString(), SAMPLE.toString());
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        shell.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return shell.directory(folder.toFile());
    }

    @Test
    void runsThroughALinkInTheCLocaleWithNoWarning() throws Exception {
        Run run = Run.of(shell("""
                mkdir 'my tools' && ln -s "$0" 'my tools/link' && name=$(printf 'caf\\303\\251.parquet') &&
                LC_ALL=C 'my tools/link' export "$1" --table SALES.ORDERS --compression snappy -o "$name" &&
                head -c 4 "$name" && rm "$name" 'my tools/link'
                """));
        assertThat(run.exits(0, "café.parquet", "5,000 rows").err()).hasLineCount(1);
        assertThat(run.out()).isEqualTo("PAR1");
    }

    @Test
    void needsNeitherReadlinkNorHotSpotNorALocaleOfItsOwnChoice() throws Exception {
        Run run = Run.of(shell("""
                mkdir -p other/bin a/b && cp -R "${0%/bin/*}" home && ln -s ../../home/bin/unrman a/b/one && ln -s b/one a/two
                printf '#!/bin/sh\\nexit 1' >other/bin/readlink && printf '#!/bin/sh\\necho C xx_XX.UTF-8' >other/bin/locale
                cat >other/bin/java <<END
                #!/bin/sh
                case "\\$*" in *-X*) exit 1 ;; *-jar*) echo "\\$LC_ALL" ;; esac
                exec "$JAVA_HOME/bin/java" "\\$@"
                END
                chmod +x other/bin/* && export JAVA_HOME="$PWD/other" PATH="$PWD/other/bin:$PATH" LC_ALL=C
                a/two --version && a/two --version
                """));
        assertThat(run.exits(0).out()).matches("(xx_XX.UTF-8\nunrman .*\n){2}");
    }

    @Test
    void zstandardIsLoadedFromAnotherFolderOrWrittenInJava() throws Exception {
        Backup.of(Layout.uncompressed(1).with(Axis.CODEC, Codec.ZSTD))
                .datafiles(smallDatabase())
                .writeTo(folder.resolve("zstd"));
        Run.of(
                        shell(
                                "\"$JAVA_HOME/bin/java\" -DZstdTempFolder=none -jar \"${0%/bin/*}/lib/unrman-cli.jar\" export zstd -t T -o a"))
                .exits(0, "1 row");
        String export = "JAVA_OPTS=-DZstdNativePath=/none \"$0\" export ";
        Run.of(shell(export + "files -t T -o b")).exits(0, "1 row");
        Run.of(shell(export + "zstd -t T -o c")).exits(1, "Zstandard cannot be loaded", "ZstdTempFolder");
    }

    /** With no Unsafe, aircompressor fails to initialize, as it does on a big-endian host. */
    @Test
    void aHostWithNeitherLibraryIsToldTheWayRound() throws Exception {
        Backup.of(Layout.uncompressed(1).with(Axis.CODEC, Codec.LZO))
                .datafiles(smallDatabase())
                .writeTo(folder.resolve("lzo"));
        String export = "JAVA_OPTS='-DZstdNativePath=/none --limit-modules java.se' \"$0\" export -t T -o out ";
        Run.of(shell(export + "files")).exits(1, "Zstandard cannot be loaded", "--compression gzip");
        Run.of(shell(export + "files --compression snappy")).exits(1, "SNAPPY cannot be loaded", "--compression gzip");
        Run.of(shell(export + "lzo --compression gzip")).exits(1, "LZO cannot be loaded", "little-endian");
        Run.of(shell(export + "files --compression gzip")).exits(0, "1 row");
        Run.of(shell(export + "files --compression lz4 --overwrite")).exits(0, "1 row");
    }

    private List<Path> smallDatabase() {
        Database database = new Database("ORCL");
        database.table("APP.T", "ID NUMBER").row(1);
        return database.write(folder.resolve("files")).paths();
    }

    @Test
    void aDiskThatFillsUpLeavesNoFile() throws Exception {
        Run.of(shell("\"$0\" --version && ulimit -f 40 && \"$0\" export \"$1\" -t ORDERS --compression none -o out"))
                .exits(1, "cannot write out: File too large");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aKillLeavesNothingUnderTheNameAndASignalNothingAtAll(@TempDir Path source) throws Exception {
        Database database = new Database("ORCL");
        BenchmarkTable.addTo(database, 100_000);
        database.write(source);
        // The interpreter alone keeps the export going for long enough to be stopped midway.
        String export = "JAVA_OPTS=-Xint exec \"$0\" export '" + source + "' -t EVENTS -o out.parquet";

        Process stopped = startWriting(export);
        stopped.destroy();
        stopped.waitFor();
        assertThat(folder).isEmptyDirectory();

        startWriting(export).destroyForcibly().waitFor();
        assertThat(folder.toFile().list()).singleElement().asString().endsWith(".tmp");
    }

    private Process startWriting(String script) throws Exception {
        Process process = shell(script).start();
        while (process.isAlive() && folder.toFile().list().length == 0) {
            Thread.sleep(5);
        }
        return process;
    }
}
