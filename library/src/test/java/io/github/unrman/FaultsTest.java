package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A failing disk is never taken for damage, and leaves no output. */
class FaultsTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReadErrorAtAnyPointLeavesNoFile(boolean salvage, @TempDir Path folder, @TempDir Path outputs)
            throws IOException {
        Layout layout = Layout.uncompressed(1).with(Axis.FILES_PER_SET, 64).with(Axis.PIECES_PER_SET, 1);
        List<Path> datafiles =
                new Shop().database.write(folder.resolve("datafiles")).paths();
        Path piece =
                Backup.of(layout).datafiles(datafiles).writeTo(folder).paths().get(0);
        OpenOptions options = options().threads(1).salvage(salvage);
        WatchedSource sound = new WatchedSource(piece);
        export(sound, options, folder.resolve("whole.parquet"));

        for (long read = sound.reads() - 1; read >= 0; read -= 1 + read / 8) {
            WatchedSource failing = new WatchedSource(piece).failingAtRead(read);
            assertRefused(Refusal.Kind.ENVIRONMENT, () -> export(failing, options, outputs.resolve("out.parquet")))
                    .contains("Input/output error");
            assertThat(outputs).isEmptyDirectory();
        }
    }

    private static void export(Source source, OpenOptions options, Path file) {
        try (OracleBackup backup = OracleBackup.of(List.of(source), options)) {
            backup.table(Shop.ITEMS).scan().export(file);
        }
    }
}
