package io.github.unrman.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalDestinationTest {
    @TempDir
    Path folder;

    private LocalDestination outputs(boolean overwrite, String... sources) {
        LocalSources files = new LocalSources();
        files.add(List.of(sources));
        return new LocalDestination(files, overwrite);
    }

    @Test
    void aFileAppearsOnlyWhenCommitted() throws IOException {
        Path file = folder.resolve("out");
        try (AtomicFile abandoned = outputs(false).create(file.toString())) {
            abandoned.stream().write(1);
            assertThat(file).doesNotExist();
        }
        assertThat(folder).isEmptyDirectory();
        try (AtomicFile output = outputs(false).create(file.toString())) {
            for (int i = 0; i < 20; i++) {
                output.stream().write(new byte[1 << 20]);
            }
            output.commit(file.toString());
        }
        assertThat(file).hasSize(20 << 20);
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @Test
    void aFileThatAppearsMeanwhileIsKept() throws IOException {
        Path file = folder.resolve("out");
        try (AtomicFile output = outputs(false).create(file.toString())) {
            Files.writeString(file, "theirs");
            assertThatThrownBy(() -> output.commit(file.toString())).hasMessageContaining("overwrite");
        }
        assertThat(file).hasContent("theirs");
    }

    @Test
    void aReplacedFileStaysPrivate() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        try (AtomicFile output = outputs(true).create(file.toString())) {
            output.stream().write('n');
            assertThat(file).hasContent("old");
            output.commit(file.toString());
        }
        assertThat(file).hasContent("n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void noSourceIsReplacedButAnEarlierOutputAmongThemIs() throws IOException {
        Path piece = Files.write(folder.resolve("piece.parquet"), new byte[] {0, (byte) 0xA2, 0, 0});
        Path link = Files.createSymbolicLink(folder.resolve("link.parquet"), piece);
        Path log = Files.writeString(folder.resolve("rman.log"), "RMAN>");
        Path earlier = Files.writeString(folder.resolve("earlier.parquet"), "PAR1");
        LocalDestination outputs = outputs(true, folder.toString());
        for (Path source : List.of(piece, link, log, folder.resolve("./piece.parquet"))) {
            assertThatThrownBy(() -> outputs.check(source.toString())).hasMessageContaining("is one of the sources");
        }
        outputs.check(earlier.toString());
    }
}
