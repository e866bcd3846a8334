package io.github.unrman.cli.terminal;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** The text of one step's progress bar, which fits 80 columns. */
final class Bar {
    private static final int WIDTH = 79;
    private static final int MEGABYTE = 1_000_000;

    private final ProgressDisplay.Step step;
    private final ProgressBar bar;
    private volatile String text = "";

    Bar(ProgressDisplay.Step step) {
        this.step = step;
        bar = new ProgressBarBuilder()
                .setTaskName(step.name().split(" ", 2)[0])
                .setInitialMax(step.bytes())
                .setUnit(" MB", MEGABYTE)
                .setStyle(ProgressBarStyle.ASCII)
                .continuousUpdate()
                .setConsumer(new DelegatingProgressBarConsumer(line -> text = line, WIDTH))
                .build();
    }

    ProgressDisplay.Step step() {
        return step;
    }

    String text() {
        bar.stepTo(step.bytesDone()).refresh();
        return text;
    }
}
