package io.github.unrman.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ProgressDisplayTest {
    private static String shown(boolean interactive) throws InterruptedException {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(OutputStream.nullOutputStream(), err, new Screen(false, interactive, false, () -> 80));
        try (ProgressDisplay progress = new ProgressDisplay(terminal, Duration.ofMillis(1))) {
            progress.start("Exporting A.B", 8_000_000);
            progress.advance(2_000_000);
            while (!err.toString(StandardCharsets.UTF_8).contains("25%")) {
                Thread.sleep(1);
            }
        }
        return err.toString(StandardCharsets.UTF_8);
    }

    @Test
    void aLogGetsPlainLines() throws InterruptedException {
        assertThat(shown(false).lines()).contains("Exporting A.B: 25%, 2.0 MB of 8.0 MB");
    }

    @Test
    void aTerminalGetsABarThatIsClearedAtTheEnd() throws InterruptedException {
        assertThat(shown(true))
                .containsPattern("\rExporting +25% \\[=+ ")
                .doesNotContain("\n")
                .endsWith("   \r");
    }
}
