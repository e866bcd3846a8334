package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArgumentFilesTest {
    @TempDir
    Path folder;

    private String file(String text) throws IOException {
        return "@" + Files.writeString(folder.resolve("options"), text);
    }

    @Test
    void wordsAreSplitAsAShellWouldButForBackslashes() throws IOException {
        String options = file(
                "\uFEFF# nightly\r\n--tables 'A*, B'  \\\r\n-o=C:\\lake\\\"my files\" SYS.OBJ# # why\r\n-t '\"a\"' ''");
        assertThat(ArgumentFiles.expand("export", options, "@", "--", options))
                .containsExactly(
                        "export",
                        "--tables",
                        "A*, B",
                        "-o=C:\\lake\\my files",
                        "SYS.OBJ#",
                        "-t",
                        "\"a\"",
                        "",
                        "@",
                        "--",
                        options);
    }

    @Test
    void aFileMayHoldTheWholeCommand() throws IOException {
        assertThat(unrman(file("head '" + SAMPLE + "'\n--table stores\n--json"))
                        .exits(0)
                        .out())
                .contains("Amsterdam");
        unrman("head", file("-t\n'stores")).exits(2, "line 2: a quote is not closed");
        unrman("head", "@" + folder.resolve("absent")).exits(2, "cannot read @");
    }
}
