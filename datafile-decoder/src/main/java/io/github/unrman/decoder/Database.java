package io.github.unrman.decoder;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.dictionary.Containers;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.decoder.salvage.Repairs;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.ScanPlanner;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.scan.VectorFormats;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.StoredSegments;
import io.github.unrman.decoder.survey.DeclaredTable;
import io.github.unrman.decoder.survey.LobSearch;
import io.github.unrman.decoder.survey.ObjectDefiner;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.decoder.survey.SegmentSurvey;
import io.github.unrman.model.Column;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tables and segments in the datafiles of one database. Nothing is read until it is asked for. */
public final class Database {
    private final SegmentSource source;
    private final BlockSource blocks;
    private final ReadOptions options;
    private final Containers containers;
    private final LobSearch lobs;
    private final ScanPlanner planner;

    private Database(SegmentSource source, ReadOptions options) {
        this.source = source;
        blocks = source.blocks();
        this.options = options;
        containers = new Containers(source, options);
        lobs = new LobSearch(blocks, options.threads());
        planner = new ScanPlanner(source, options);
    }

    /** Opens datafiles as they are stored. */
    public static Database open(BlockSource blocks, ReadOptions options) {
        return of(new StoredSegments(Repairs.identifyFiles(blocks, options.threads())), options);
    }

    public static Database of(SegmentSource source, ReadOptions options) {
        return new Database(source, options);
    }

    /** The same datafiles under the dictionary of an older backup, whose SYSTEM files stand in for these. */
    public Database borrowing(BlockSource older) {
        return of(new StoredSegments(Repairs.withDictionaryOf(blocks, older)), options);
    }

    /** The source to split and scan for this database's plans. After repairs it is not the one that was given. */
    public BlockSource blocks() {
        return blocks;
    }

    /** What the readers of this database's plans take. */
    public SegmentSource source() {
        return source;
    }

    /** Empty when no SYSTEM file is among the sources. */
    public List<Container> containers() {
        return containers.current();
    }

    /** Searches all blocks of some files for segments, with no dictionary. */
    public List<SegmentSummary> segments(Predicate<Datafile> files) {
        return new SegmentSurvey(blocks, options).segments(select(files));
    }

    /** Searches some files for one table segment, with no dictionary. */
    public TableDefinition defineByObjectId(long objectId, List<DeclaredColumn> columns, Predicate<Datafile> files) {
        return new ObjectDefiner(blocks, options).define(objectId, columns, select(files), lobs);
    }

    /** Defines a segment by its guessed columns, with no further search but for LOB indexes. */
    public TableDefinition define(SegmentSummary segment) {
        return DeclaredTable.define(
                segment.segment(), segment.columns(), options, () -> lobs.indexes(blocks.datafiles()));
    }

    /** Plans to read some stored columns of a table, each as the type given. */
    public TableScan plan(TableDefinition table, List<Column> columns) {
        return plan(table, columns, null);
    }

    /** Plans a read in which the LOB columns that the sink takes go to files. */
    public TableScan plan(TableDefinition table, List<Column> columns, @Nullable LobSink sink) {
        return planner.plan(table, columns, sink);
    }

    /** Completes the types of a table's VECTOR columns from their first values. Without such columns nothing is read. */
    public TableDefinition withVectorFormats(TableDefinition table) {
        return new VectorFormats(source, options).learn(table);
    }

    private List<Datafile> select(Predicate<Datafile> files) {
        return blocks.datafiles().stream().filter(files).toList();
    }
}
