package io.github.unrman.rman.index;

import io.github.unrman.block.Block;
import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.PagedBytes;
import io.github.unrman.rman.io.Recent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files of a piece without reading it through: those at its two ends, each one's header by bisection, and
 * after each header the file that takes over. The result is the index of what was seen, as if the rest were not stored.
 */
public final class Survey {
    /** RMAN's buffers hold 1 MB of a file, which is 128 blocks of the usual size. */
    private static final long USUAL_LONGEST_TURN = 160;

    /** A lane is first looked for this many times as far on as it has run. */
    private static final int GALLOP = 4;

    /** The dictionary tends to lie where a survey starts. What it reads later is seldom wanted again. */
    private static final long CACHED_BYTES = 24 << 20;

    private static final long MAX_TRAILER_BYTES = 8 << 20;

    /** Past a share of the piece, reading it through on all threads is the quicker. */
    private static final int MAX_SHARE = 4;

    private static final long ALWAYS_ALLOWED_BYTES = 128 << 20;
    private static final long NEVER_ALLOWED_BYTES = 8L << 30;

    /** A lane that comes this near to the highest number may run on under the next tag. */
    private static final int NEAR_LAST_NUMBER = (1 << LaneTag.NUMBER_BITS) - 1024;

    private record Closing(Stretch stretch, int series, long tag, FileHeader header) {}

    private final StoredFile file;
    private final Envelope envelope;
    private final PieceMap map;
    private final List<StoredBlock> trailer;
    private final NavigableMap<Long, List<BlockSeries>> seen = new TreeMap<>();
    private final Map<Long, Long> firstPositions = new LinkedHashMap<>();
    private final List<Closing> closings = new ArrayList<>();
    private final NavigableSet<Long> rounds = new TreeSet<>();
    private long longestTurn = USUAL_LONGEST_TURN;
    private long bytes;

    private Survey(StoredFile file, @Nullable Framing framing, Seeking seeking, SeekCache cache) {
        this.file = file;
        envelope = new Envelope(file.format(), framing);
        long slots = framing == null ? file.source().size() / file.format().size() : framing.firstSlot();
        trailer = trailerBefore(slots, seeking);
        map = new PieceMap(new StretchReader(file, framing, slots - trailer.size(), seeking, cache), cache);
    }

    /** Throws {@link Unproved} if anything that it meets is damaged or odd, or if it would read much of the piece. */
    public static SurveyedPiece of(StoredFile file, @Nullable Framing framing, Seeking seeking, SeekCache cache) {
        long size = file.source().size();
        Unproved.unless(
                framing != null
                        || (size % file.format().size() == 0
                                && size / file.format().size() >= file.head().declaredSlots()),
                "it is cut short");
        return new Survey(file, framing, seeking, cache).run();
    }

    private SurveyedPiece run() {
        Unproved.unless(map.nextOf(null) != Stretch.END, "it has no blocks");
        map.showTo(this::note);
        Stretch first = map.after(null);
        readRound(first, 0, null);
        // Only all of the plain blocks before a stream, and the round after them, show that each is in its place.
        while (map.isCompressed() && map.reader().slotOf(first.position()) >= 0) {
            first = map.after(first);
        }
        readRound(first, 0, null);
        Unproved.unless(map.isCompressed() || !looksIncremental(), "it seems to be a plain level 1");
        readTail();
        Set<Long> followed = new HashSet<>();
        for (int settled = 0; settled < closings.size() || followed.size() < firstPositions.size(); ) {
            if (settled < closings.size()) {
                Closing closing = closings.get(settled++);
                readRound(closing.stretch, closing.series + 1, null);
            } else {
                long tag = List.copyOf(firstPositions.keySet()).get(followed.size());
                followed.add(tag);
                follow(tag);
            }
        }
        map.admitOnly(List.of());
        map.setCaching(true);
        return new SurveyedPiece(index(), map);
    }

    /** Such a piece would be read through after its survey anyway. A wrong guess costs only time. */
    private boolean looksIncremental() {
        Map<Long, Integer> following = new HashMap<>();
        long blocks = 0;
        long gaps = 0;
        for (List<BlockSeries> stretch : seen.values()) {
            for (BlockSeries series : stretch) {
                StoredBlock block = series.first();
                if (block.isSpaceMap()) {
                    return false;
                }
                if (block.kind() == StoredBlock.Kind.DATA) {
                    Integer expected = following.put(block.tag(), block.number() + series.count());
                    gaps += expected != null && expected != block.number() ? 1 : 0;
                    blocks += series.count();
                }
            }
        }
        return 2 * gaps > blocks;
    }

    private void note(StretchReader.Blocks blocks) {
        Stretch stretch = blocks.stretch();
        if (seen.put(stretch.position(), blocks.series()) != null) {
            return;
        }
        bytes += blocks.data().length;
        map.setCaching(bytes < CACHED_BYTES);
        boolean small = seen.size() * map.stretchBits() < map.reader().limit() / MAX_SHARE;
        Unproved.unless(
                bytes < ALWAYS_ALLOWED_BYTES || (small && bytes < NEVER_ALLOWED_BYTES), "its files are hard to find");
        for (int i = 0; i < blocks.series().size(); i++) {
            StoredBlock block = blocks.series().get(i).first();
            if (block.kind() == StoredBlock.Kind.DATA) {
                firstPositions.putIfAbsent(block.tag(), stretch.position());
                Stretch end = map.endOf(block.tag());
                Unproved.unless(end == null || end.position() > stretch.position(), "a block follows its header");
            } else if (block.kind() == StoredBlock.Kind.FILE_HEADER) {
                Block header = Block.of(
                        Objects.requireNonNull(block.header()), file.format().bigEndian());
                closings.add(new Closing(stretch, i, block.tag(), FileHeader.read(header)));
            }
        }
    }

    /** Reads on from a series of a stretch until a round is complete, or a tag shows. Returns whether it is complete. */
    private boolean readRound(Stretch from, int firstSeries, @Nullable Long sought) {
        Round round = new Round(longestTurn);
        for (Stretch stretch = from; ; stretch = map.after(stretch)) {
            List<BlockSeries> series = Objects.requireNonNull(seen.get(stretch.position()));
            series.subList(stretch.position() == from.position() ? firstSeries : 0, series.size())
                    .forEach(round::add);
            if (sought != null && round.has(sought)) {
                return false;
            }
            if (round.isComplete() || stretch.isLast()) {
                rounds.add(from.position());
                return round.isComplete();
            }
        }
    }

    /** Reads the last round. The files in it end there, or go on in the next piece. */
    private void readTail() {
        long start = map.nextOf(null);
        boolean complete = false;
        for (long back = 2 * map.stretchBits(); !complete; back += Math.max(map.stretchBits(), back / 2)) {
            long from = map.reader().limit() - back;
            Stretch stretch = from <= start ? map.after(null) : map.probe(from, Stretch.END);
            complete = stretch != null && (readRound(stretch, 0, null) || from <= start);
            while (stretch != null && !stretch.isLast()) {
                stretch = map.after(stretch);
            }
        }
    }

    /** Follows a lane to its file's header or to the end of the piece, in growing steps and then by bisection. */
    private void follow(long tag) {
        long first = Objects.requireNonNull(firstPositions.get(tag));
        long origin = LaneTag.address(tag, 0);
        Stretch edge = null;
        for (long high = Stretch.END; !isClosed(tag); ) {
            PieceMap.Mark last = Objects.requireNonNull(map.markUpTo(origin + (1 << LaneTag.NUMBER_BITS) - 1));
            edge = edge == null || edge.position() < last.stretch().position() ? last.stretch() : edge;
            edge = Objects.requireNonNull(map.edgeAfter(edge, Stretch.END));
            if (edge.isLast() || last.last() - origin > NEAR_LAST_NUMBER) {
                return;
            }
            if (last.stretch().position() > high) {
                // It was only waiting for its turn.
                longestTurn *= 2;
                rounds.clear();
            }
            high = Objects.requireNonNullElse(
                    rounds.higher(last.stretch().position()), map.reader().limit());
            long low = edge.next();
            long step = map.stretchBits();
            long aim = Math.min((low + high) / 2, low + Math.max(GALLOP * (low - first), 2 * step));
            Stretch probe = aim - low < 2 * step ? null : map.probe(aim, high);
            if (probe == null) {
                map.after(edge);
            } else {
                readRound(probe, 0, tag);
            }
        }
    }

    private boolean isClosed(long tag) {
        for (Closing closing : closings) {
            if (LaneTag.base(closing.header, closing.tag, tag) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** In the stream the slots count only the blocks that were seen, and so give no more than their order. */
    private PieceIndex index() {
        LaneSorter sorter = new LaneSorter(envelope, 1 - file.head().slot());
        NavigableMap<Long, List<BlockSeries>> all = new TreeMap<>(seen);
        if (!trailer.isEmpty()) {
            all.put(
                    map.reader().plainEnd() * file.format().size() * Byte.SIZE,
                    trailer.stream().map(BlockSeries::of).toList());
        }
        all.forEach((position, series) -> {
            sorter.skipTo(map.reader().slotOf(position));
            series.forEach(sorter::add);
        });
        PieceIndex index = sorter.finish(List.of(), sorter.limitReached(false));
        Unproved.unless(index.flaw() == null && index.damage().isEmpty(), "it shows damage");
        return index;
    }

    /** The padding that ends the plain slots: zeros, and blocks with the numbers of their places. */
    private List<StoredBlock> trailerBefore(long end, Seeking seeking) {
        BlockFormat format = file.format();
        Bytes stored = new PagedBytes(file.bytes(), seeking.stretchBytes(), new Recent<>(2L * seeking.stretchBytes()));
        List<StoredBlock> blocks = new ArrayList<>();
        int sure = 0;
        for (long slot = end - 1; slot > file.head().slot(); slot--) {
            Unproved.unless((long) sure * format.size() < MAX_TRAILER_BYTES, "it ends in much padding");
            byte[] data = Arrays.copyOf(stored.copy(slot * format.size(), format.size()), format.size());
            StoredBlock block = StoredBlock.of(format.at(data, 0));
            boolean placed =
                    block.isSound() && block.number() == slot + 1 - file.head().slot();
            boolean ofDatafile = block.kind() == StoredBlock.Kind.DATA;
            if (block.kind() == StoredBlock.Kind.FILE_HEADER) {
                // After a file's header such blocks are padding even if they have an SCN.
                sure = blocks.size();
                break;
            }
            if (block.kind() != StoredBlock.Kind.ZERO
                    && (!placed
                            || (sure < blocks.size()
                                    && block.scn() != blocks.get(sure).scn()))) {
                break;
            }
            blocks.add(block);
            sure += sure == blocks.size() - 1 && (!ofDatafile || block.scn() == 0) ? 1 : 0;
            if ((long) (blocks.size() - sure) * format.size() >= MAX_TRAILER_BYTES) {
                break;
            }
        }
        List<StoredBlock> padding = new ArrayList<>(blocks.subList(0, sure));
        Collections.reverse(padding);
        return padding;
    }
}
