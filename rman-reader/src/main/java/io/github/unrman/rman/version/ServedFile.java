package io.github.unrman.rman.version;

import io.github.unrman.rman.envelope.set.Version;
import io.github.unrman.rman.envelope.set.Offer;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.block.source.Datafile;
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
        List<List<Version>> layers,
        @Nullable String doubt) {
    static ServedFile of(Chain chain, @Nullable String doubt) {
        List<List<Version>> layers = new ArrayList<>();
        boolean whole = chain.gap() == null;
        for (List<Offer> layer : chain.layers()) {
            List<Version> copies = new ArrayList<>();
            for (Offer offer : layer) {
                copies.add(offer.version());
            }
            layers.add(copies);
            whole &= !layer.get(0).isFlawed() && copies.get(0).lost().isEmpty();
        }
        boolean baseProven = false;
        for (Version base : layers.get(layers.size() - 1)) {
            baseProven |= base.hasStartOfFile();
        }
        Version top = chain.top().version();
        BackupSet base = chain.base().set();
        String lack = base != null && chain.base().isFlawed() ? base.describeFlaws() : chain.gap();
        String origin = top.origin() + (lack == null ? "" : "; " + lack);
        return new ServedFile(
                new Datafile(top.header().withTag(chain.top().tag()), origin, whole && baseProven), layers, doubt);
    }
}
