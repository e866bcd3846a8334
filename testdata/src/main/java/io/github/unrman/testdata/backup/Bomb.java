package io.github.unrman.testdata.backup;

import com.github.luben.zstd.ZstdOutputStream;
import io.github.unrman.testdata.backup.codec.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Pieces that start like a compressed backup of a datafile, and then expand to one block over and over. Each stored
 * byte gives hundreds of plain ones with LZO and deflate, and thousands with the other codecs.
 */
public enum Bomb {
    ZEROS,
    /** A block of the datafile. */
    REPEATED_BLOCK,
    /** A valid block of unknown type, which a reader would pass over. */
    REPEATED_PADDING;

    private static final int TRUE_BLOCKS = 2;
    private static final int LEAST_EXPANSION = 32;
    private static final int STREAM_SEGMENT_BYTES = 1 << 20;

    /** The stored start of a bomb, and stored bytes that can follow it any number of times. */
    private record Parts(byte[] start, byte[] repeated) {}

    /** Writes a piece of at least the given size. Where the layout has one KGC or bzip2 stream, it gets many. */
    public Path write(Layout layout, Path datafile, int storedBytes, Path folder) throws IOException {
        if (layout.get(Axis.CODEC) == Codec.NONE) {
            throw new IllegalArgumentException("a bomb needs a codec: pin Axis.CODEC");
        }
        Datafile file = Datafile.read(datafile);
        Parts parts = parts(layout, file);
        SetWriter writer = Backup.of(layout).datafiles(datafile).writer(folder);
        SetId set = writer.nextSet(file.origin());
        Path path = writer.path(set, 1, 1);
        List<DirectoryEntry> entries = List.of(DirectoryEntry.of(file, DirectoryEntry.NOT_INCREMENTAL, 0));
        try (OutputStream out = PieceBody.carried(layout, new PieceFile(path, layout, set, 1, entries))) {
            out.write(parts.start());
            int chunkBytes = new Chunking(layout).chunkBytes();
            // Long prefixes would fill the given size with few chunks.
            long least = chunkBytes == 0 ? 0 : (long) LEAST_EXPANSION * storedBytes / chunkBytes;
            for (long count = 0; count < least || count * parts.repeated().length < storedBytes; count++) {
                out.write(parts.repeated());
            }
        }
        return path;
    }

    private Parts parts(Layout layout, Datafile file) throws IOException {
        Chunking chunking = new Chunking(layout);
        boolean oneStream = chunking.chunkBytes() == 0;
        ByteBuffer start = ByteBuffer.allocate(oneStream ? STREAM_SEGMENT_BYTES : chunking.chunkBytes());
        ByteBuffer repeated = ByteBuffer.allocate(start.capacity());
        DatafileSets sets = new DatafileSets(layout, new BlockChoice(), 0, Map.of());
        try (Member member = sets.members(List.of(file)).get(0)) {
            for (int block = 0; block < TRUE_BLOCKS; block++) {
                start.put(member.next().clear());
            }
            ByteBuffer filler = filler(layout, file.origin().format(), member);
            for (ByteBuffer plain : List.of(start, repeated)) {
                while (plain.hasRemaining()) {
                    plain.put(filler.clear());
                }
            }
        }
        Codec codec = layout.get(Axis.CODEC);
        if (oneStream && codec != Codec.KGC && codec != Codec.BZIP2) {
            return endlessStream(codec, start.array(), repeated.array());
        }
        Chunking parts = oneStream ? new Chunking(layout.with(Axis.CHUNK_PREFIX, 0)) : chunking;
        return new Parts(parts.chunk(start.array()), parts.chunk(repeated.array()));
    }

    private ByteBuffer filler(Layout layout, BlockFormat format, Member member) throws IOException {
        return switch (this) {
            case ZEROS -> format.allocate();
            case REPEATED_BLOCK -> member.next();
            case REPEATED_PADDING ->
                BlockFormat.sealed(format.newBlock(Envelope.unknownType(layout.random("bomb")), 0));
        };
    }

    /** Once its window holds only the repeated block, what a flushed encoder writes is valid again after itself. */
    private static Parts endlessStream(Codec codec, byte[] start, byte[] repeated) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, codec == Codec.RAW_DEFLATE);
        try (OutputStream out =
                codec == Codec.ZSTD ? new ZstdOutputStream(packed) : new DeflaterOutputStream(packed, deflater, true)) {
            out.write(start);
            out.write(repeated);
            out.flush();
            byte[] packedStart = packed.toByteArray();
            packed.reset();
            out.write(repeated);
            out.flush();
            return new Parts(packedStart, packed.toByteArray());
        } finally {
            deflater.end();
        }
    }
}
