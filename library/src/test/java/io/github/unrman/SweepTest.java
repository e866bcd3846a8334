package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A quick part of what {@code testdata/sweep} runs. */
class SweepTest {
    private static final int BACKUPS = 8;

    @Test
    void noExportIsWrongAndNearlyAllGiveRows(@TempDir Path folder) {
        SweepScore score = new SweepScore();
        Reading.seeds(12)
                .parallel()
                .forEach(seed -> new Sweep(seed, folder.resolve("history" + seed), score).run(BACKUPS));

        assertThat(score.faults()).isEmpty();
        assertThat(score.shareWithRows(SweepScore.WITH_LOGS)).as("%s", score).isGreaterThanOrEqualTo(0.999);
        assertThat(score.shareWithRows(SweepScore.NO_LOGS)).as("%s", score).isGreaterThan(0.6);
        assertThat(score.shareWithRows(SweepScore.DAMAGED)).as("%s", score).isGreaterThan(0.2);
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource({
        "1036, 18, a size in a directory looks like the number of another file",
        "2023, 14, a SecureFile is written anew while it is copied",
        "10058, 8, zeros lie over the LOB of a row that is changing",
        "13006, 6, zeros lie within a CLOB that has no checksum",
        "12110, 21, a stray file number leads to the checkpoint of a neighbour",
        "12023, 13, a word in the header of an empty section equals its size",
        "12024, 8, the carrier of an empty stream has a header that looks random",
        "12113, 6, a trailer that looks like a datafile follows an empty stream",
        "12057, 2, carriers look like redo",
        "11052, 3, the pieces that share a long prefix have late streams",
        "13013, 19, the zeros of a long prefix pass for LZO",
        "11072, 16, a row continues in a block that was used anew",
        "12207, 9, a LOB index is newer than the page that it names",
        "12118, 0, the root of a LOB index is newer than its first leaf",
        "11092, 4, a table is being purged",
        "12061, 20, a table is being renamed into the recycle bin",
        "13021, 3, a table is in the recycle bin before its DROP is committed",
        "21216, 19, the rows of a table in obj$ and tab$ both move",
        "21405, 20, the zeros of a carrier header pass for the rest of an LZO chunk",
        "21104, 5, a table that is changing has none of its columns"
    })
    void rareBackupsGiveRows(long history, int backup, String rarity, @TempDir Path folder) throws IOException {
        SweepScore score = new SweepScore();
        new Sweep(history, folder, score).tryBackup(backup);

        assertThat(score.faults()).isEmpty();
        assertThat(score.shareWithRows(SweepScore.WITH_LOGS)).as("%s", score).isEqualTo(1);
    }
}
