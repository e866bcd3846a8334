package io.github.unrman.internal.snapshot;

import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.Serializable;
import java.util.List;

/**
 * A plan in shares that other processes can read, each from its own {@link Repository} of the same files.
 *
 * @param atBackupEnd whether the {@link Chooser} moved the table there
 */
public record SharedPlan(BlockPlan.Recipe recipe, List<TableScan> shares, boolean atBackupEnd) implements Serializable {

    public static SharedPlan of(SnapshotTable table, Options options, long shareBytes) {
        if (options.isSet(Option.LOBS_TO)) {
            throw Refusal.usage(
                    "a scan that several processes share cannot write LOBs to files", Remedy.omit(Setting.LOBS_TO));
        }
        BlockPlan plan = table.plan(options, null);
        if (plan.request().countName() != null) {
            throw Refusal.usage(
                    "a scan that several processes share cannot give COUNT(*); add up the rows of its shares");
        }
        Snapshot snapshot = table.snapshot();
        return new SharedPlan(
                plan.recipe(),
                plan.scan()
                        .shares(shareBytes, () -> snapshot.repository.runner().check(plan)),
                !snapshot.database.equals(snapshot.repository.snapshot().database));
    }

    public BlockPlan share(Repository repository, int number) {
        Snapshot snapshot = atBackupEnd ? repository.atBackupEnd() : repository.snapshot();
        if (snapshot == null) {
            throw Refusal.of(
                    Reason.MISSING, "the scan was planned with archived logs that these sources lack", Remedy.ADD_LOGS);
        }
        snapshot.expect(recipe.heading(), recipe.request().stages().input());
        return new BlockPlan(recipe, shares.get(number), snapshot.source(), null);
    }
}
