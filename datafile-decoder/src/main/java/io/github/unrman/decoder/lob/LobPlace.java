package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.schema.LobCandidates;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.Remedy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the pages and index entries of one column's LOBs, where the dictionary says or else by their ids. */
record LobPlace(LobBlocks blocks, LobStorage storage, LobIndexes indexes) {
    static final long ANY_PAGE = -1;

    /** The tablespace in which an address is a page of this LOB. Failing that, the likeliest, whose read will say why. */
    Tablespace tablespaceOf(LobId id, int rdba, BiFunction<Block, LobId, @Nullable LobPage> parser) {
        LobCandidates candidates = storage.candidates();
        if (candidates == null) {
            return data().tablespace();
        }
        Predicate<Tablespace> hasPage = tablespace -> {
            Block block = blocks.probe(tablespace, rdba);
            return block != null && parser.apply(block, id) != null;
        };
        if (hasPage.test(candidates.home())) {
            return candidates.home();
        }
        Map<Datafile, Tablespace> found = new HashMap<>();
        candidates.indexes().stream()
                .map(SegmentRef::tablespace)
                .filter(hasPage)
                .forEach(each -> found.put(each.fileOf(rdba), each));
        requireOnePlace(found.size());
        return found.isEmpty() ? candidates.home() : found.values().iterator().next();
    }

    /** Reads a page that must be of this LOB. */
    LobPage page(
            Tablespace tablespace,
            int rdba,
            LobId id,
            long number,
            BiFunction<Block, LobId, @Nullable LobPage> parser) {
        Datafile file = tablespace.find(rdba);
        if (file != null) {
            blocks.source()
                    .requireLogged(
                            file, storage.data() == null ? 0 : storage.data().dataObjectId());
        }
        Block block = blocks.read(tablespace, rdba);
        LobPage page = parser.apply(block, id);
        if (page == null
                || (number != ANY_PAGE && page.number() != number)
                || (storage.data() != null
                        && page.dataObjectId() != storage.data().dataObjectId())) {
            throw blocks.mismatch(
                    tablespace, rdba, block, (number == ANY_PAGE ? "a page" : "page " + number) + " of LOB " + id);
        }
        blocks.doubt(blocks.isNewer(tablespace, page.scn()) ? Cells.NEWER : 0);
        return page;
    }

    void doubtUnlessCommitted(Tablespace tablespace, int rdba) {
        blocks.doubt(blocks.settle(tablespace, blocks.read(tablespace, rdba)).isExact() ? 0 : Cells.LOCKED);
    }

    /** Whether a change during the backup could explain a LOB that does not add up. */
    boolean inFlux() {
        return blocks.doubts() != 0;
    }

    IndexEntries entriesOf(LobId id) {
        LobCandidates candidates = storage.candidates();
        if (candidates == null) {
            if (storage.index() == null) {
                throw new UnreadableLob("it needs its LOB index, which the dictionary does not have");
            }
            return entries(storage.index(), id);
        }
        List<SegmentRef> found =
                candidates.indexes().stream().filter(index -> lists(index, id)).toList();
        List<SegmentRef> atHome = found.stream()
                .filter(index ->
                        candidates.home().files().contains(index.tablespace().fileOf(index.headerRdba())))
                .toList();
        List<SegmentRef> chosen = atHome.isEmpty() ? found : atHome;
        requireOnePlace(chosen.size());
        if (chosen.isEmpty()) {
            throw new UnreadableLob(
                    "it is LOB " + id + ", which no LOB index among the sources lists. It is empty, or in a"
                            + " tablespace that is missing",
                    Remedy.add("that tablespace, or SYSTEM and name the table"));
        }
        return entries(chosen.get(0), id);
    }

    private boolean lists(SegmentRef index, LobId id) {
        // What another table's index makes of the search must not count against this row.
        int doubts = blocks.doubts();
        try {
            return entries(index, id).next() != null;
        } catch (LostRow e) {
            return false;
        } finally {
            blocks.startRow(doubts);
        }
    }

    private IndexEntries entries(SegmentRef index, LobId id) {
        return new IndexEntries(blocks, indexes.of(blocks.source(), index), id);
    }

    private SegmentRef data() {
        if (storage.data() == null) {
            throw new LostRow("its LOB is outside the row, but the dictionary has no segment for it", false);
        }
        return storage.data();
    }

    private static void requireOnePlace(int places) {
        if (places > 1) {
            throw new UnreadableLob(
                    "it is a LOB that several tablespaces have, as clones do; give only the files of one");
        }
    }
}
