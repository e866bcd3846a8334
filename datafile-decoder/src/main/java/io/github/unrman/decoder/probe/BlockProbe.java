package io.github.unrman.decoder.probe;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.ExtentMap;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.decoder.compression.CompressedBlock;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.probe.Findings;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Parses every block of a database by its type, with no dictionary. Only headers, flags and offsets are reported. */
public final class BlockProbe implements BlockVisitor {
    private static final long SPLIT_BYTES = 64 << 20;
    private static final int COMPRESSION_HEADER_SIZE = 8;
    private static final int MAP_HEAD_END = 72;
    private static final HexFormat HEX = HexFormat.of().withPrefix("0x");

    private final Findings found;
    private final UndoProbe undo;

    private BlockProbe(Findings found, Findings undo) {
        this.found = found;
        this.undo = new UndoProbe(undo);
    }

    public static void run(BlockSource blocks, int threads, Findings found, Findings undo) {
        BlockProbe probe = new BlockProbe(found, undo);
        List<BlockRange> all = blocks.datafiles().stream()
                .map(file -> new BlockRange(file.number(), 1, file.header().blocks()))
                .toList();
        found.check(
                "a scan of all blocks can be planned",
                () -> OrderedWork.map(
                        blocks.splits(all, SPLIT_BYTES),
                        threads,
                        split -> found.check("each part of the scan can be read", () -> blocks.scan(split, probe))));
    }

    @Override
    public void damaged(Datafile file, long number, String defect) {
        found.expect("a stored block proves itself", false);
    }

    @Override
    public void block(Datafile file, long number, Block block) {
        found.expect("a stored block proves itself", true);
        int type = CacheHeader.type(block);
        found.count("block types", hex(type));
        if (CacheHeader.isEncrypted(block)) {
            found.count("encrypted blocks, by type", hex(type));
        } else if (type == BlockType.DATA) {
            found.check("a data block's ITL lies within it", () -> data(file, block));
        } else if (SegmentHeader.is(block)) {
            found.check("a segment header can be read", () -> segmentHeader(block));
        } else if (ExtentMap.isMapBlock(block)) {
            found.count(
                    "extent map blocks: the words of the head that are not zero",
                    hex(type) + " " + nonZeroWords(block, CacheHeader.SIZE, MAP_HEAD_END));
        } else if (type == BlockType.ASSM_LOB_DATA || type == BlockType.MSSM_LOB_DATA) {
            found.count("BasicFile pages, by block size", block.size());
        } else {
            undo.block(block);
        }
    }

    private void data(Datafile file, Block block) {
        int kind = block.u8(TransactionHeader.KIND);
        found.count("data blocks, by kind", kind);
        for (int entry = 1; entry <= TransactionHeader.itlCount(block); entry++) {
            found.count("ITL flags", hex(TransactionHeader.itl(block, entry).flags() >>> 12));
        }
        if (kind == TransactionHeader.TABLE) {
            found.check("a table block's header and row pieces add up", () -> table(file, block));
        } else if (kind == TransactionHeader.INDEX) {
            found.check("an index block's header adds up", () -> index(IndexBlock.read(block)));
        } else if (kind == LobPage.SECURE_FILE_KIND) {
            found.count(
                    "SecureFile pages: the words between ITL and content that are not zero",
                    nonZeroWords(block, itlEnd(block), LobPage.SECURE_CONTENT));
        }
    }

    private void index(IndexBlock index) {
        found.count("index headers: bytes after the ITL", index.base() - itlEnd(index.block()));
        if (index.isPrefixed()) {
            found.count(
                    "prefix-compressed leaves: what the number beside a prefix can mean",
                    Stream.of(LeafDirectory.Share.values())
                            .filter(share -> !LeafDirectory.readings(index, Set.of(share))
                                    .isEmpty())
                            .toList());
        }
    }

    private void table(Datafile file, Block block) {
        DataHeader header = DataHeader.read(block);
        found.count("data headers: bytes after the ITL", header.base() - itlEnd(block));
        found.count("data headers: flags", hex(header.flags()));
        if (header.compressed()) {
            compressed(header);
            return;
        }
        BitSet flags = new BitSet();
        for (int[] table : header.pieceOffsets()) {
            IntStream.of(table).filter(piece -> piece != DataHeader.FREE).forEach(piece -> flags.set(block.u8(piece)));
        }
        String place = file.header().tablespaceNumber() == 0 ? "SYSTEM" : "other";
        for (int flag : flags.stream().toArray()) {
            boolean clustered = header.tableCount() > 1 || RowPiece.clusterFieldsSize(flag) > 0;
            found.count(
                    place + (clustered ? " cluster" : " heap") + " blocks with a row piece of this flag", hex(flag));
        }
    }

    private void compressed(DataHeader header) {
        Block block = header.block();
        int start = header.base() + DataHeader.SIZE;
        // The bytes between these count symbols, and so differ from block to block.
        found.count(
                "compression headers",
                header.tableCount() + " tables, first bytes " + hex(block.u8(start)) + " " + hex(block.u8(start + 1))
                        + ", last bytes " + block.u8(start + 5) + " " + block.u8(start + 6) + " " + block.u8(start + 7)
                        + ", then " + (header.tableDirectory() - start - COMPRESSION_HEADER_SIZE) + " more");
        found.check(
                "a compressed block expands", () -> CompressedBlock.read(header).expand());
    }

    private void segmentHeader(Block block) {
        SegmentHeader header = SegmentHeader.read(block);
        found.count("segment headers", hex(CacheHeader.type(block)) + " of segment type " + header.segmentType());
        int own = header.map().extents().size();
        if (own < header.extentCount()) {
            int map = header.bitmapped() ? SegmentHeader.ASSM_MAP : SegmentHeader.MSSM_MAP;
            found.count(
                    "segment headers with further maps: the words around the map's head that are not zero",
                    own + " extents, " + nonZeroWords(block, map - 8, map + 16));
        }
    }

    private static int itlEnd(Block block) {
        return TransactionHeader.ITL + ItlEntry.SIZE * TransactionHeader.itlCount(block);
    }

    private static List<Integer> nonZeroWords(Block block, int from, int end) {
        return IntStream.iterate(from, at -> at < end, at -> at + Integer.BYTES)
                .filter(at -> block.i32(at) != 0)
                .boxed()
                .toList();
    }

    static String hex(int value) {
        return HEX.formatHex(new byte[] {(byte) value});
    }
}
