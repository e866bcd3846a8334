package io.github.unrman.rman.version;

import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Sequel;
import io.github.unrman.rman.envelope.set.BackupDatafile;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A datafile as it is read.
 *
 * @param layers the backups that give it, newest first; each as its copies, best first
 * @param doubt why its blocks may not be read, or null
 */
public record ServedFile(
        Datafile datafile,
        List<List<StoredDatafile>> layers,
        @Nullable String doubt) {
    /** The checkpoint of the oldest layer. */
    public long baseCheckpoint() {
        return layers.get(layers.size() - 1).get(0).checkpoint();
    }

    /** Whether any of its blocks may lie in a piece that was not read through. */
    public boolean isSought() {
        for (List<StoredDatafile> layer : layers) {
            for (StoredDatafile copy : layer) {
                if (!copy.sought().isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the first copy of each layer lacks nothing as far as is known, and a gap in one would be noticed. */
    public boolean isSound() {
        boolean sound = datafile.whole() && doubt == null;
        for (List<StoredDatafile> layer : layers) {
            sound &= layer.get(0).damaged().isEmpty();
        }
        for (List<StoredDatafile> layer : layers.subList(0, layers.size() - 1)) {
            sound &= layer.get(0).provesAbsence();
        }
        return sound;
    }

    static ServedFile of(IncrementalChain chain, @Nullable String doubt, Sequel sequel) {
        List<List<StoredDatafile>> layers = new ArrayList<>();
        boolean whole = chain.gap() == null;
        for (List<BackupDatafile> layer : chain.layers()) {
            List<StoredDatafile> copies = new ArrayList<>();
            for (BackupDatafile backup : layer) {
                copies.add(backup.version());
            }
            layers.add(copies);
            whole &= !layer.get(0).isFlawed() && copies.get(0).lost().isEmpty();
        }
        boolean baseProven = false;
        for (StoredDatafile base : layers.get(layers.size() - 1)) {
            baseProven |= base.hasStartOfFile();
        }
        StoredDatafile top = chain.top().version();
        BackupSet base = chain.base().set();
        String lack = base != null && chain.base().isFlawed() ? base.describeFlaws() : chain.gap();
        String origin = top.origin() + (lack == null ? "" : "; " + lack);
        return new ServedFile(
                new Datafile(top.header().withTag(chain.top().tag()), origin, whole && baseProven, sequel),
                layers,
                doubt);
    }
}
