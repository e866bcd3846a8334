package io.github.unrman.rman.version;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.List;

/** The refusal to read what cannot be shown to be the newest data, and whole. */
public final class RestoreRefusal {
    public static final int MAX_SHOWN = 6;

    private RestoreRefusal() {}

    public static Refusal refusal(List<String> doubts, boolean salvage) {
        int shown = Math.min(doubts.size(), MAX_SHOWN);
        Refusal refusal = Refusal.of(
                Reason.MISSING,
                String.join(".\n", doubts.subList(0, shown))
                        + (shown < doubts.size() ? ".\nAnd " + (doubts.size() - shown) + " more" : ""),
                Remedy.add("what is missing"),
                Remedy.use(Setting.UNTIL, "to read an older backup"),
                Remedy.see(Setting.PROBE, "makes a report to send if the backup is sound"),
                Remedy.other(
                        "An image copy, or an unencrypted and uncompressed backup with FILESPERSET 1, needs the fewest guesses"));
        return salvage ? refusal : refusal.advising(Remedy.SALVAGE);
    }
}
