package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyManifestTest {
    /** Written by the released commit 664cf64. */
    private static final Path RELEASED = Path.of(System.getProperty("unrman.root"), "cli/src/test/resources/released");

    @TempDir
    Path folder;

    private static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file).toString()));
            }
        }
        return to;
    }

    @Test
    void releasedManifestsAreReadWhereverTheirFilesHaveMoved() throws IOException {
        Path moved = copy(RELEASED, folder.resolve("moved"));
        assertThat(unrman("verify", "--manifest", moved.resolve("out/stores.json"))
                        .exits(0)
                        .out())
                .startsWith("1 file");
        assertThat(unrman("verify", "--manifest", moved.resolve("lake/manifest.json"))
                        .exits(0)
                        .out())
                .startsWith("2 files");

        Files.writeString(moved.resolve("lake/SALES/STORES.csv"), "x", StandardOpenOption.APPEND);
        Files.delete(moved.resolve("lake/SALES/RETURNS.csv"));
        Run run = unrman("verify", "--manifest", moved.resolve("lake/manifest.json"), "--json")
                .exits(3);
        assertThat(run.json("changed"))
                .isEqualTo(List.of(moved.resolve("lake/SALES/STORES.csv").toString()));
        assertThat(run.json("missing"))
                .isEqualTo(List.of(moved.resolve("lake/SALES/RETURNS.csv").toString()));
    }

    @Test
    void sourcesAreToldByTheirContent() throws IOException {
        Path manifest = folder.resolve("m.json");
        unrman("export", SAMPLE, "-t", "STORES", "-o", folder.resolve("s.parquet"), "--manifest", manifest)
                .exits(0);
        Path sources = copy(SAMPLE, folder.resolve("sources"));
        Path piece = sources.resolve(Run.SAMPLE_PIECE.getFileName());
        Path renamed = Files.move(piece, sources.resolve("renamed"));
        unrman("verify", sources, "--manifest", manifest).exits(0);

        byte[] bytes = Files.readAllBytes(renamed);
        bytes[bytes.length / 2] ^= 1;
        Files.write(Files.move(renamed, piece), bytes);
        assertThat(unrman("verify", sources, "--manifest", manifest).exits(3).out())
                .contains("Changed: " + piece);
    }

    @Test
    void noOriginalStandsInForALobThatACopyLacks() throws IOException {
        Database database = new Database("ORCL");
        database.table("APP.T", "DOC CLOB").row("one").row("two");
        database.write(folder.resolve("files"));
        Path out = Files.createDirectory(folder.resolve("out"));
        unrman(
                        "export",
                        folder.resolve("files"),
                        "-t",
                        "T",
                        "-o",
                        out.resolve("t.csv"),
                        "--lobs-to",
                        out.resolve("lobs"),
                        "--manifest",
                        out.resolve("m.json"))
                .exits(0);
        Path copy = copy(out, folder.resolve("copy"));
        assertThat(unrman("verify", "--manifest", copy.resolve("m.json"))
                        .exits(0)
                        .out())
                .startsWith("3 files");

        Files.delete(copy.resolve("lobs")
                .resolve(Files.readAllLines(copy.resolve("t.csv")).get(1)));
        assertThat(unrman("verify", "--manifest", copy.resolve("m.json"))
                        .exits(3)
                        .out())
                .contains("1 missing");
    }

    @Test
    void controlFilesAreCheckedWithTheirData() throws IOException {
        Path one = folder.resolve("m.json");
        unrman("export", SAMPLE, "-t", "STORES", "-o", folder.resolve("s.ctl"), "--manifest", one)
                .exits(0);
        Path batch = folder.resolve("lake/manifest.json");
        unrman(
                        "export",
                        SAMPLE,
                        "--schema",
                        "SALES",
                        "--tables",
                        "STORES",
                        "--format",
                        "sqlldr",
                        "-o",
                        batch.getParent())
                .exits(0);
        for (Path manifest : List.of(one, batch)) {
            unrman("verify", "--manifest", manifest).exits(0);
            try (Stream<Path> files = Files.walk(manifest.getParent(), manifest.equals(one) ? 1 : 3)) {
                Path control = files.filter(file -> file.toString().endsWith(".ctl"))
                        .findFirst()
                        .orElseThrow();
                Files.writeString(control, "x", StandardOpenOption.APPEND);
                assertThat(unrman("verify", "--manifest", manifest).exits(3).out())
                        .contains("Changed: " + control);
            }
        }
    }

    @Test
    void aBatchIsFoundFromAManifestInAnotherPlace() throws IOException {
        Path manifest = folder.resolve("m.json");
        unrman(
                        "export",
                        SAMPLE,
                        "--schema",
                        "SALES",
                        "--tables",
                        "STORES",
                        "-o",
                        folder.resolve("lake"),
                        "--manifest",
                        manifest)
                .exits(0);
        assertThat(unrman("verify", "--manifest", manifest).exits(0).out()).startsWith("2 files");
        Files.delete(folder.resolve("lake/schema.sql"));
        assertThat(unrman("verify", "--manifest", manifest).exits(3).out()).contains("1 missing");
    }

    @Test
    void aManifestThatIsCutShortGivesNoAllClear() throws IOException {
        String whole = Files.readString(RELEASED.resolve("lake/manifest.json"));
        for (String text : List.of(whole.substring(0, whole.lastIndexOf("\"file\"")), "", "{}", "[1]")) {
            unrman("verify", "--manifest", Files.writeString(folder.resolve("m.json"), text))
                    .exits(3, "no manifest");
        }
    }
}
