package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.index.Lane;
import io.github.unrman.rman.index.LaneFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes files of the lanes that no header closed, for salvage. Only the dictionary can say which files they are. */
final class HeaderlessFiles {

    private static final int UNKNOWN_TABLESPACE = -1;
    private static final int CHECKSUM_SHIFT = LaneTag.NUMBER_BITS - Short.SIZE;

    private HeaderlessFiles() {}

    /**
     * A version for each run of lanes that have one tag and rising numbers.
     *
     * @param model a header of the same database, or null
     */
    static List<StoredDatafile> of(List<PlacedLane> unclosed, @Nullable FileHeader model, int firstNumber) {
        List<List<PlacedLane>> files = new ArrayList<>();
        Map<Long, List<PlacedLane>> current = new HashMap<>();
        for (PlacedLane lane : unclosed) {
            // One block alone is as likely to be a damaged one of some other lane.
            if (lane.lane().count() == 1 && lane.lane().computedChecksum() != 0) {
                continue;
            }
            List<PlacedLane> file = current.get(lane.lane().tag());
            if (file == null
                    || file.get(file.size() - 1).lane().lastBlock()
                            >= lane.lane().firstBlock()) {
                file = new ArrayList<>();
                current.put(lane.lane().tag(), file);
                files.add(file);
            }
            file.add(lane);
        }
        List<StoredDatafile> versions = new ArrayList<>();
        for (List<PlacedLane> file : files) {
            versions.add(version(file, model, firstNumber + versions.size()));
        }
        return versions;
    }

    private static StoredDatafile version(List<PlacedLane> lanes, @Nullable FileHeader model, int number) {
        PlacedLane largest = Collections.max(
                lanes, Comparator.comparingInt(lane -> lane.lane().count()));
        LaneFacts facts = lanes.stream().map(lane -> lane.lane().facts()).reduce(LaneFacts.NONE, LaneFacts::and);
        BlockFormat format = largest.piece().format();
        DatabaseHeader known =
                model != null ? model.database() : largest.piece().file().head().database();
        FileHeader header = new FileHeader(
                new DatabaseHeader(
                        known.dbid(),
                        known.databaseName(),
                        known.compatible(),
                        format.size(),
                        DatabaseHeader.DATAFILE,
                        ""),
                number,
                facts.relativeFile() != 0 ? facts.relativeFile() : relativeByAddress(largest),
                UNKNOWN_TABLESPACE,
                "",
                lanes.get(lanes.size() - 1).lane().lastBlock(),
                format.bigEndian(),
                0,
                0,
                model == null ? 0 : model.resetlogsId(),
                model == null ? 0 : model.resetlogsScn(),
                0,
                new Checkpoint(
                        facts.newestScn(),
                        model == null ? HeaderTime.of(0) : model.checkpoint().time()),
                0);
        DatafileBuilder builder =
                new DatafileBuilder(header, largest.lane().tag(), largest.lane().computedChecksum() > 0);
        for (PlacedLane lane : lanes) {
            if (builder.admits(lane)) {
                builder.add(lane);
            }
        }
        return builder.finish(largest.piece().name(), 0, new TreeMap<>());
    }

    /** An old checksum gives away the old address, and blocks that lie at their own numbers are a datafile's. */
    private static int relativeByAddress(PlacedLane placed) {
        Lane lane = placed.lane();
        if (lane.computedChecksum() > 0) {
            return (lane.computedChecksum() ^ LaneTag.checksumChange(lane.tag(), 0)) >>> CHECKSUM_SHIFT;
        }

        boolean inPlace = lane.firstBlock() == lane.firstSlot() && lane.lastBlock() == lane.lastSlot();
        return inPlace ? LaneTag.top(lane.tag()) : 0;
    }
}
