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
import io.github.unrman.decoder.survey.DeclaredTable;
import io.github.unrman.decoder.survey.LobSearch;
import io.github.unrman.decoder.survey.ObjectDefiner;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.decoder.survey.Survey;
import io.github.unrman.model.Column;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tables and segments in the datafiles of one database. Nothing is read until it is asked for. */
public final class Database {
    private final BlockSource blocks;
    private final ReadOptions options;
    private final Containers containers;
    private final LobSearch lobs;
    private final ScanPlanner planner;

    private Database(BlockSource blocks, ReadOptions options) {
        this.blocks = blocks;
        this.options = options;
        containers = new Containers(blocks, options);
        lobs = new LobSearch(blocks, options.threads());
        planner = new ScanPlanner(blocks, options);
    }

    public static Database open(BlockSource blocks, ReadOptions options) {
        return new Database(Repairs.identifyFiles(blocks, options.threads()), options);
    }

    /** The same datafiles under the dictionary of an older backup, whose SYSTEM files stand in for these. */
    public Database borrowing(BlockSource older) {
        return new Database(Repairs.withDictionaryOf(blocks, older), options);
    }

    /** The source to split and scan for this database's plans. After repairs it is not the one that was given. */
    public BlockSource blocks() {
        return blocks;
    }

    /** Empty when no SYSTEM file is among the sources. */
    public List<Container> containers() {
        return containers.current();
    }

    /** Searches all blocks of some files for segments, with no dictionary. */
    public List<SegmentSummary> segments(Predicate<Datafile> files) {
        return new Survey(blocks, options).segments(select(files));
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
        return new VectorFormats(blocks, options).learn(table);
    }

    private List<Datafile> select(Predicate<Datafile> files) {
        return blocks.datafiles().stream().filter(files).toList();
    }
}
