package io.github.unrman.cli;

import io.github.unrman.Damage;
import java.util.function.Consumer;

/** Damage as lines of text. */
final class DamageList {
    private DamageList() {}

    static void print(Damage damage, Consumer<String> lines) {
        damage.missing().forEach(missing -> lines.accept("Missing: " + missing));
        damage.faults().forEach(fault -> lines.accept("Damaged: " + fault));
        for (Damage.Blocks blocks : damage.blocks()) {
            long last = blocks.first() + blocks.count() - 1;
            String range = blocks.count() == 1 ? " block " + last : " blocks " + blocks.first() + "-" + last;
            lines.accept("Damaged: datafile " + blocks.datafile() + range + ": " + blocks.defect());
        }
    }
}
