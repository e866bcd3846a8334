package io.github.unrman.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Source;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalSourcesTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        for (String name :
                List.of("a.bkp", "b.log", "day 1/c.bkp", "day 1/deep/d.bkp", "day 1/.unrman-1f.tmp", "odd[1]")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), name);
        }
    }

    private List<String> found(String... relative) {
        try (LocalSources files = new LocalSources()) {
            return files
                    .add(Stream.of(relative).map(text -> folder + "/" + text).toList())
                    .stream()
                    .map(LocalSourcesTest::content)
                    .toList();
        }
    }

    private static String content(Source source) {
        byte[] bytes = new byte[(int) source.size()];
        source.read(0, bytes, 0, bytes.length);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    @Test
    void foldersAndGlobsStandForTheirFiles() {
        assertThat(found("day 1")).containsExactly("day 1/c.bkp", "day 1/deep/d.bkp");
        assertThat(found("*.bkp")).containsExactly("a.bkp");
        assertThat(found("**/*.bkp")).containsExactly("a.bkp", "day 1/c.bkp", "day 1/deep/d.bkp");
        assertThat(found("**.bkp")).containsExactly("a.bkp", "day 1/c.bkp", "day 1/deep/d.bkp");
        assertThat(found("day*/deep/")).containsExactly("day 1/deep/d.bkp");
        assertThat(found("odd[1]")).containsExactly("odd[1]");
    }

    @Test
    void linksGiveNoFileTwiceAndNoLoop() throws IOException {
        Files.createSymbolicLink(folder.resolve("day 1/loop"), folder);
        Files.createSymbolicLink(folder.resolve("latest"), folder.resolve("a.bkp"));
        assertThat(found(".", "a.bkp", "**/*.bkp")).hasSize(5).doesNotHaveDuplicates();
    }

    @Test
    void aLinkThatLeadsNowhereIsRefusedWhereverItMightStandForPieces() throws IOException {
        Files.createSymbolicLink(folder.resolve("day 2"), Path.of("unmounted"));
        for (String source : List.of(".", "day 2", "day*/c.bkp", "**/*.bkp")) {
            assertThatThrownBy(() -> found(source)).hasMessageContaining("day 2, a link to unmounted: No such file");
        }
        assertThat(found("*.bkp", "day 1")).hasSize(3);

        Files.createSymbolicLink(folder.resolve("unmounted"), Path.of("day 2"));
        assertThatThrownBy(() -> found(".")).hasMessageContaining("levels of symbolic links");
    }

    @Test
    void aGlobDescendsThroughLinks() throws IOException {
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("links")).resolve("new"), folder.resolve("day 1"));
        assertThat(found("links/**/d.bkp")).containsExactly("day 1/deep/d.bkp");
    }

    @Test
    void whatStandsForNoFileIsRefused() {
        assertThatThrownBy(() -> found("a.bkp", "nothing")).hasMessageContaining("nothing: no such file");
        assertThatThrownBy(() -> found("*.dbf")).hasMessageContaining("matches no file");
        assertThatThrownBy(() -> found("{a")).hasMessageContaining("neither a path nor a glob");
    }

    @Test
    void aFileThatChangesGetsAnotherIdentityAndOneThatShrinksIsRefused() throws IOException {
        Path file = folder.resolve("a.bkp");
        List<String> name = List.of(file.toString());
        try (LocalSources before = new LocalSources();
                LocalSources after = new LocalSources()) {
            Source old = before.add(name).get(0);
            Files.writeString(file, "x");
            assertThat(after.add(name).get(0).identity()).isNotEqualTo(old.identity());
            assertThatThrownBy(() -> content(old)).hasMessageContaining("changed while it was read");
        }
    }
}
