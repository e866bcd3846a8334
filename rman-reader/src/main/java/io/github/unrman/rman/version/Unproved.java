package io.github.unrman.rman.version;

import io.github.unrman.model.Refusal;
import java.util.List;

/** The refusal to read what cannot be shown to be the newest data, and whole. */
public final class Unproved {
    public static final int MAX_SHOWN = 6;

    private Unproved() {}

    public static Refusal refusal(List<String> doubts, boolean salvage) {
        int shown = Math.min(doubts.size(), MAX_SHOWN);
        return Refusal.input(
                String.join(".\n", doubts.subList(0, shown))
                        + (shown < doubts.size() ? ".\nAnd " + (doubts.size() - shown) + " more" : "")
                        + ".\nAdd what is missing, or choose an older backup with --until or --tag"
                        + (salvage ? "" : ", or take what is intact with --salvage")
                        + ". If the backup is sound, run `unrman probe` on a piece and report the output;"
                        + " an image copy, or an unencrypted and uncompressed backup with FILESPERSET 1, needs the fewest guesses");
    }
}
