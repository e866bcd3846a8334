package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.decoder.row.RowShape;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.RowRequest;
import io.github.unrman.decoder.scan.RowScan;
import io.github.unrman.decoder.scan.ScanAudit;
import io.github.unrman.decoder.scan.ScanCounts;
import io.github.unrman.decoder.scan.ScanPart;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.segment.SegmentMap;
import io.github.unrman.decoder.segment.SegmentMapper;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.transaction.Settler;
import io.github.unrman.decoder.transaction.UndoCatalog;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs queries through the same segment scan as any table. Tables of one cluster share a pass. */
final class DictionaryReader {
    /** Damage here costs only the objects described: the rows merely inform, or a definition shows that one is lost. */
    private static final Set<String> LOSSES_ARE_NOTICED =
            Set.of("TAB$", "COL$", "LOB$", "OPQTYPE$", "SEG$", "RECYCLEBIN$");

    private final BlockSource blocks;
    private final Tablespace system;
    private final Checkpoint moment;
    private final boolean salvage;
    private final SegmentMapper mapper;
    private final Settler settler;
    private final Map<Xid, Long> ends = new HashMap<>();
    final @Nullable UndoCatalog undo;
    private final Set<String> losses = new LinkedHashSet<>();
    private final Map<Long, String> defects = new HashMap<>();
    private final Map<String, Collection<LongSupplier>> commitsByTable = new HashMap<>();
    private final Set<String> newerTables = new HashSet<>();
    private final Set<String> unsettledTables = new HashSet<>();
    private final Set<String> tablesWithDeletions = new HashSet<>();
    private final Set<String> tablesWithStubs = new HashSet<>();
    private final Set<String> tablesWithRowsInFlux = new HashSet<>();
    private final Set<String> untraceableTables = new HashSet<>();

    /** The tables whose obj$ rows a transaction of unknown outcome has deleted. */
    final Set<Long> deletedInDoubt = new HashSet<>();

    private final Set<String> inFlux = new LinkedHashSet<>();
    private @Nullable String unsettledCause;

    /** Makes a reader of the rows as they are stored. */
    DictionaryReader(SegmentSource source, Tablespace system, boolean salvage) {
        this(source, system, salvage, null, checkpointOf(system));
    }

    /**
     * Makes a reader. What undo does not settle is read as stored, and its rows are marked.
     *
     * @param undo null to read everything as stored
     * @param moment no later than the tablespace's checkpoint
     */
    DictionaryReader(
            SegmentSource source, Tablespace system, boolean salvage, @Nullable UndoCatalog undo, Checkpoint moment) {
        this.moment = moment;
        this.undo = undo;
        blocks = source.blocks();
        this.system = system;
        mapper = new SegmentMapper(source, salvage, 1);
        this.salvage = salvage;
        settler = new Settler(blocks, checkpoint().scn(), undo);
    }

    /** The moment that the dictionary is read at. */
    Checkpoint checkpoint() {
        return moment;
    }

    static Checkpoint checkpointOf(Tablespace system) {
        return system.files().stream()
                .map(file -> file.header().checkpoint())
                .min(Comparator.comparingLong(Checkpoint::scn))
                .orElseThrow();
    }

    /** The rows and blocks that could not be read so far. */
    List<String> losses() {
        return List.copyOf(losses);
    }

    /** Why undo could not settle a dictionary block, if that has happened so far. */
    @Nullable
    String unsettledCause() {
        return unsettledCause;
    }

    boolean hasMalformedRow(long object) {
        return defects.containsKey(object);
    }

    /** Whether a table that has been read may lack rows that were deleted after the checkpoint. */
    boolean mayLackRows(String table) {
        return newerTables.contains(table);
    }

    /** Whether a block of a table that has been read holds a change that may have committed after an SCN. */
    boolean changedAfter(String table, long scn) {
        return commitsByTable.getOrDefault(table, List.of()).stream().anyMatch(commit -> commit.getAsLong() > scn);
    }

    /** Whether a deletion after the checkpoint may have left no lock either. */
    boolean mayHideDeletion(String table) {
        return untraceableTables.contains(table);
    }

    /** Whether a table that has been read has a row whose deletion is in doubt. */
    boolean hasDeletionInDoubt(String table) {
        return tablesWithDeletions.contains(table);
    }

    /** Whether a table that has been read has a row whose deletion is in doubt, and whose values are gone. */
    boolean hasStubInDoubt(String table) {
        return tablesWithStubs.contains(table);
    }

    /**
     * Why an object's rows are incomplete or disagree. If the dictionary changed during the backup, that is no damage.
     */
    Obstacle lacking(long object, String problem) {
        String defect = defects.get(object);
        if (defect != null) {
            return new Obstacle(Reason.DAMAGED, defect);
        }
        boolean moved =
                losses.isEmpty() && !(inFlux.isEmpty() && newerTables.isEmpty() && !deletedInDoubt.contains(object));
        // A read as stored has asked for no moment, so it cannot be unsettled.
        Reason changing = undo == null ? Reason.MISMATCH : Reason.NOT_CONSISTENT;
        return new Obstacle(
                moved ? changing : Reason.DAMAGED,
                problem
                        + Stream.concat(losses.stream(), inFlux.stream())
                                .findFirst()
                                .map(cause -> "; " + cause)
                                .orElse(""));
    }

    /** Whether rows were left out so far because they were changing while they were copied. */
    boolean metRowsInFlux() {
        return !inFlux.isEmpty();
    }

    /** Whether a table that has been read has a row whose parts were copied at different moments. */
    boolean hasRowInFlux(String table) {
        return tablesWithRowsInFlux.contains(table);
    }

    boolean salvaging() {
        return salvage;
    }

    void read(DictionaryQuery... queries) {
        Map<SegmentAddress, List<DictionaryQuery>> bySegment = new LinkedHashMap<>();
        for (DictionaryQuery query : queries) {
            if (query.table().address() != null) {
                bySegment
                        .computeIfAbsent(query.table().address(), key -> new ArrayList<>())
                        .add(query);
            }
        }
        bySegment.forEach((address, some) -> scan(address, some, false));
    }

    /** Reads the deleted rows of a table, if undo left any of its blocks unsettled. */
    void readDeleted(DictionaryQuery query) {
        SegmentAddress address = query.table().address();
        if (address != null && unsettledTables.contains(query.table().name())) {
            scan(address, List.of(query), true);
        }
    }

    private void scan(SegmentAddress address, List<DictionaryQuery> queries, boolean deleted) {
        String subject = "dictionary table " + queries.get(0).table().name();
        try {
            int rdba = system.rdba(address.file(), address.block());
            SegmentMap map = mapper.map(
                    new SegmentRef(
                            system, rdba, dataObjectId(rdba, queries.get(0).table())),
                    true);
            boolean goesOn = salvage
                    || queries.stream()
                            .allMatch(query ->
                                    LOSSES_ARE_NOTICED.contains(query.table().name()));
            ReadOptions options = new ReadOptions(true, goesOn, deleted, null, 1);
            RowScan scan = RowScan.of(ScanPart.only(map.withoutStaleBlocks()), checkpoint(), undo, options);
            long scn = moment.scn();
            Map<Integer, LongSupplier> commits = new HashMap<>();
            IntToLongFunction lastCommit =
                    block -> Math.min(commits.getOrDefault(block, () -> scn).getAsLong(), scn);
            ScanCounts counts = scan.run(
                    blocks,
                    queries.stream().map(query -> request(query, lastCommit)).toList(),
                    block -> commits.put(CacheHeader.rdba(block), lastCommit(block)));
            if (deleted) {
                return;
            }
            queries.forEach(query -> commitsByTable.put(query.table().name(), commits.values()));
            if (counts.unsettledCause() != null) {
                queries.forEach(query -> unsettledTables.add(query.table().name()));
            }
            if (counts.undecidedDeletions() > 0 && undo != null) {
                queries.forEach(query -> tablesWithDeletions.add(query.table().name()));
            }
            if (counts.undecidedStubs() > 0 && undo != null) {
                queries.forEach(query -> tablesWithStubs.add(query.table().name()));
            }
            if (counts.untraceableBlocks() > 0 && undo != null) {
                queries.forEach(query -> untraceableTables.add(query.table().name()));
            }
            if (counts.rowsInFlux() > 0) {
                queries.forEach(query -> tablesWithRowsInFlux.add(query.table().name()));
            }
            if (counts.newerBlocks() > 0) {
                queries.forEach(query -> newerTables.add(query.table().name()));
            }
            unsettledCause = unsettledCause == null ? counts.unsettledCause() : unsettledCause;
            ScanAudit audit = ScanAudit.of(scan, List.of(counts));
            audit.damage().forEach(loss -> losses.add(subject + ": " + loss));
            audit.leftOut().forEach(loss -> inFlux.add(subject + ": " + loss));
        } catch (Refusal e) {
            throw e.about(subject);
        }
    }

    /** A change takes effect when it commits, which may be long after its block last changed. Undo is asked on demand. */
    private LongSupplier lastCommit(Block block) {
        long scn = CacheHeader.scn(block);
        if (!TransactionHeader.is(TransactionHeader.TABLE, block) || TransactionHeader.showsAllCommitted(block)) {
            return () -> scn;
        }
        List<ItlEntry> undecided = IntStream.rangeClosed(1, TransactionHeader.itlCount(block))
                .mapToObj(lock -> TransactionHeader.itl(block, lock))
                .filter(entry -> !entry.isCommitted() && !entry.isUnused())
                .toList();
        return () -> undecided.stream()
                .mapToLong(entry -> ends.computeIfAbsent(entry.xid(), xid -> settler.endOf(entry, scn)))
                .reduce(scn, Math::max);
    }

    /** Upgrades give the core tables new data object ids, which only their own blocks tell. */
    private int dataObjectId(int headerRdba, SystemTable table) {
        Block header = intactBlock(headerRdba);
        Block first = header != null && SegmentHeader.is(header) ? null : intactBlock(headerRdba + 1);
        if (first != null && TransactionHeader.is(TransactionHeader.TABLE, first)) {
            return TransactionHeader.dataObjectId(first);
        }
        return header == null
                ? table.likelyDataObjectId()
                : system.parse(blocks, headerRdba, "the segment header", SegmentHeader::read)
                        .dataObjectId();
    }

    private @Nullable Block intactBlock(int rdba) {
        return blocks.readIfSound(system.find(rdba), rdba);
    }

    private RowRequest request(DictionaryQuery query, IntToLongFunction blockScns) {
        SystemTable table = query.table();
        Map<String, Integer> positions = new HashMap<>();
        BitSet wanted = new BitSet();
        for (String column : query.columns().split(" ", -1)) {
            int position = table.positions().getOrDefault(column, -1);
            positions.put(column, position);
            if (position >= 0) {
                wanted.set(position);
            }
        }
        RowShape shape = new RowShape(table.table(), table.keyColumns(), RowShape.MAX_WIDTH, wanted);
        return new RowRequest(shape, List.of(), cells -> {
            DictionaryRow row = new DictionaryRow(table.name(), positions, cells, blockScns);
            while (row.next()) {
                try {
                    query.consumer().accept(row);
                } catch (IllegalArgumentException e) {
                    String defect = row.describe() + " is malformed: " + e.getMessage();
                    losses.add(defect);
                    if (query.objectColumn() != null) {
                        defects.putIfAbsent(row.numberOr(query.objectColumn(), -1), defect);
                    }
                }
            }
        });
    }
}
