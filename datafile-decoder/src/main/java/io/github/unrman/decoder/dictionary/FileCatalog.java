package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a container's ts$ and file$ say of its datafiles. States and flags are those of Oracle's dcore.bsq. */
final class FileCatalog {
    private static final int FILE_DROPPED = 1;
    private static final int TABLESPACE_OFFLINE = 2;
    private static final int TABLESPACE_READ_ONLY = 4;
    private static final int TABLESPACE_DROPPED = 3;
    private static final long TABLESPACE_UNDO = 0x10;
    private static final long TABLESPACE_ENCRYPTED = 0x4000;

    /**
     * A row of ts$.
     *
     * @param cleanScn the SCN at which it went read-only or offline, or 0 if it is open for writing
     * @param plugInScn the SCN at which it was transported here, or 0
     */
    record TablespaceRow(
            int number,
            String name,
            int blockSize,
            long cleanScn,
            boolean readOnly,
            long plugInScn,
            boolean encrypted) {
        /** Whether a file is as it was when the tablespace was closed for writing, here or in its old database. */
        boolean closedAt(FileHeader file) {
            long checkpoint = file.checkpoint().scn();
            return (cleanScn > 0 && checkpoint == cleanScn)
                    || (readOnly && plugInScn > 0 && checkpoint <= plugInScn && cleanScn <= plugInScn);
        }
    }

    /** A row of file$. */
    record FileRow(int number, int tablespace, int relativeNumber, long creationScn) {}

    final Datafile systemFile;
    final Bootstrap bootstrap;
    final Map<Integer, TablespaceRow> tablespaces = new HashMap<>();
    final List<FileRow> files = new ArrayList<>();
    boolean hasUndoTablespace;

    FileCatalog(SegmentSource source, Datafile systemFile, long rootBlock, boolean salvage) {
        this.systemFile = systemFile;
        DictionaryReader reader = new DictionaryReader(source, presumedSystem(source.blocks(), systemFile), salvage);
        bootstrap =
                Bootstrap.read(reader, new SegmentAddress(0, systemFile.header().relativeNumber(), rootBlock));
        reader.read(
                new DictionaryQuery(
                        bootstrap.table("TS$"),
                        "TS# NAME ONLINE$ BLOCKSIZE SCNWRP SCNBAS FLAGS SPARE1 SPARE2",
                        this::addTablespace),
                new DictionaryQuery(
                        bootstrap.table("FILE$"), "FILE# STATUS$ TS# RELFILE# CRSCNWRP CRSCNBAS", this::addFile));
    }

    /** Enough of SYSTEM to read file$, which then says which files really are part of it. */
    private static Tablespace presumedSystem(BlockSource blocks, Datafile first) {
        List<Datafile> others = blocks.datafiles().stream()
                .filter(file ->
                        file.header().tablespaceNumber() == 0 && file.header().rootRdba() == 0)
                .toList();
        return Tablespace.presumed(first, others);
    }

    /** Whether file$ has today's absolute numbers. A plugged or cloned container may keep those of its origin. */
    boolean hasCurrentNumbers() {
        return files.stream().anyMatch(row -> row.tablespace() == 0 && row.number() == systemFile.number());
    }

    /**
     * Whether a header matches a row of file$, leaving aside its absolute number. A read-only file's header is never
     * rewritten, so it may keep an old name, and after a transport an old tablespace number and creation SCN.
     */
    boolean describes(FileRow row, FileHeader file) {
        TablespaceRow tablespace = tablespaces.get(row.tablespace());
        if (tablespace == null
                || file.rootRdba() != 0
                || !(file.bigfile() || file.relativeNumber() == row.relativeNumber())) {
            return false;
        }
        return (file.tablespaceNumber() == row.tablespace() && file.creationScn() == row.creationScn())
                || (tablespace.readOnly()
                        && tablespace.cleanScn() > 0
                        && file.checkpoint().scn() == tablespace.cleanScn());
    }

    private void addTablespace(DictionaryRow row) {
        int state = row.integer("ONLINE$");
        hasUndoTablespace |= state != TABLESPACE_DROPPED && (row.flags("FLAGS") & TABLESPACE_UNDO) != 0;
        boolean closed = state == TABLESPACE_OFFLINE || state == TABLESPACE_READ_ONLY;
        tablespaces.put(
                row.integer("TS#"),
                new TablespaceRow(
                        row.integer("TS#"),
                        row.rawText("NAME"),
                        row.integer("BLOCKSIZE"),
                        closed ? row.scn("SCNWRP", "SCNBAS") : 0,
                        state == TABLESPACE_READ_ONLY,
                        row.scn("SPARE1", "SPARE2"),
                        (row.flags("FLAGS") & TABLESPACE_ENCRYPTED) != 0));
    }

    private void addFile(DictionaryRow row) {
        if (row.integer("STATUS$") != FILE_DROPPED && !row.isNull("TS#")) {
            files.add(new FileRow(
                    row.integer("FILE#"),
                    row.integer("TS#"),
                    row.integer("RELFILE#", 0),
                    row.scn("CRSCNWRP", "CRSCNBAS")));
        }
    }
}
