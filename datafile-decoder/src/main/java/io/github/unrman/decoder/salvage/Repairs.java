package io.github.unrman.decoder.salvage;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.salvage.RelabelledBlocks.Label;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Views of damaged input in which a dictionary can be found. */
public final class Repairs {
    private Repairs() {}

    /** Gives the files that have lost their headers their relative numbers, and finds bootstrap$ in them. */
    public static BlockSource identifyFiles(BlockSource blocks, int threads) {
        if (blocks.datafiles().stream().noneMatch(file -> file.header().isStandIn())) {
            return blocks;
        }
        List<Label> labels = OrderedWork.map(
                blocks.datafiles(),
                threads,
                file -> new Label(file.header().isStandIn() ? identify(blocks, file) : file, 0, file));
        return new RelabelledBlocks(List.of(blocks), numberedApart(labels));
    }

    /** The SYSTEM files of an older backup, with all other files of this one. */
    public static BlockSource withDictionaryOf(BlockSource blocks, BlockSource older) {
        List<Label> labels = new ArrayList<>();
        older.datafiles().stream().filter(Repairs::isSystem).forEach(file -> labels.add(new Label(file, 1, file)));
        if (labels.isEmpty()) {
            throw Refusal.of(Reason.NO_DICTIONARY, "the sources given for the dictionary hold no SYSTEM datafile");
        }
        long dbid = labels.get(0).shown().header().database().dbid();
        for (Datafile file : blocks.datafiles()) {
            long own = file.header().database().dbid();
            if (!file.header().isStandIn() && own != 0 && own != dbid && isSystem(file)) {
                throw Refusal.usage("the sources given for the dictionary are of database " + dbid + ", not of " + own);
            }
            if (!isSystem(file)) {
                labels.add(new Label(file, 0, file));
            }
        }
        return new RelabelledBlocks(List.of(blocks, older), numberedApart(labels));
    }

    private static boolean isSystem(Datafile file) {
        return file.header().tablespaceNumber() == 0;
    }

    private static Datafile identify(BlockSource blocks, Datafile file) {
        FileClues clues = FileClues.gather(blocks, file);
        FileHeader header = file.header();
        int relative = clues.relativeNumber() == 0 ? header.relativeNumber() : clues.relativeNumber();
        header = header.relabelled(file.number(), relative, header.tablespaceNumber(), 0);
        if (clues.bootstrapHeader() > 0) {
            header = header.relabelled(file.number(), relative, 0, header.rdba(clues.bootstrapHeader()));
        }
        return new Datafile(header, file.origin(), false);
    }

    /** A file with no header has a made-up number. It gets its relative one where that is free, as in most databases. */
    private static List<Label> numberedApart(List<Label> labels) {
        BitSet taken = new BitSet();
        labels.stream()
                .filter(label -> !label.stored().header().isStandIn())
                .forEach(label -> taken.set(label.shown().number()));
        List<Label> apart = new ArrayList<>();
        for (Label label : labels) {
            FileHeader header = label.shown().header();
            if (label.stored().header().isStandIn()) {
                int preferred = header.bigfile() || header.relativeNumber() <= 0
                        ? header.rootRdba() == 0 ? 2 : 1
                        : header.relativeNumber();
                int number = taken.nextClearBit(preferred);
                taken.set(number);
                header = header.relabelled(
                        number, header.relativeNumber(), header.tablespaceNumber(), header.rootRdba());
            }
            apart.add(new Label(
                    new Datafile(header, label.shown().origin(), label.shown().whole()),
                    label.source(),
                    label.stored()));
        }
        return apart;
    }
}
