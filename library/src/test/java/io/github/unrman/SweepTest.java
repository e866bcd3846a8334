package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
