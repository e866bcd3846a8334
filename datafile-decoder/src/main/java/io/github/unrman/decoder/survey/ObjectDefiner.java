package io.github.unrman.decoder.survey;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.Census;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.List;

/** Defines a table from a data object id and a list of columns that the user gives. */
public record ObjectDefiner(BlockSource blocks, ReadOptions options) {

    public TableDefinition define(long objectId, List<DeclaredColumn> declared, List<Datafile> files, LobSearch lobs) {
        Census census = Census.take(blocks, files, id -> id == objectId, options.threads());
        List<FoundSegment> found = FoundSegment.among(census, blocks, files);
        // Blocks of a table that spans files can be cut off from its header where the files' tablespace is not certain.
        if (found.stream().anyMatch(each -> each.header() != null) || !options.salvage()) {
            found = found.stream().filter(each -> each.header() != null).toList();
        }
        if (found.isEmpty()) {
            census.requireNoneEncrypted(blocks);
            throw Refusal.of(
                    Reason.MISSING,
                    "no segment header of object " + objectId + " is in the sources",
                    Remedy.see(Setting.LIST_SEGMENTS, "lists the objects"),
                    Remedy.use(Setting.SALVAGE, "for the blocks of one that has lost its header"));
        }
        if (found.size() > 1) {
            List<String> numbers =
                    found.stream().map(each -> "" + each.file().number()).toList();
            throw Refusal.of(
                    Reason.AMBIGUOUS,
                    "object " + objectId + " has a segment in each of datafiles "
                            + String.join(", ", numbers)
                            + ", which are of different containers",
                    Remedy.use(Setting.DATAFILE, "to choose one"),
                    Remedy.use(Setting.PDB, "to choose a container"));
        }
        FoundSegment segment = found.get(0);
        SegmentSummary.Kind kind = segment.kind(blocks);
        if (kind != SegmentSummary.Kind.TABLE) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "object " + objectId + " is " + (kind == SegmentSummary.Kind.LOB ? "a LOB" : "an index")
                            + " segment, not a table",
                    Remedy.see(Setting.LIST_SEGMENTS, "lists the tables"));
        }
        if (!segment.live() && !options.salvage()) {
            throw Refusal.of(
                    Reason.MISSING,
                    "object " + objectId + " has been dropped or truncated, and its space given back",
                    Remedy.use(Setting.SALVAGE, "for the rows that are still there"));
        }
        return DeclaredTable.define(segment.segment(), declared, options, () -> lobs.indexes(files));
    }
}
