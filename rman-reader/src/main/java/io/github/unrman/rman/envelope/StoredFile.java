package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.model.Source;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.SourceBytes;
import io.github.unrman.rman.io.StreamCache;
import io.github.unrman.rman.io.Wrapper;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of the user's files, seen through its wrapper if it has one. */
public final class StoredFile {
    private static final int COMPARED_BYTES = 8 << 10;
    /** More than headers and tails take up. Trailers and never-used blocks are alike in different files. */
    private static final int TELLING_BYTES = 128;

    private static final int WRAPPED_SEARCH_BYTES = 64 << 20;

    private final Source source;
    private final @Nullable String wrapper;
    private final Bytes bytes;
    private final FileStart head;
    private final StreamCache cache;

    private StoredFile(Source source, @Nullable String wrapper, Bytes bytes, FileStart head, StreamCache cache) {
        this.cache = cache;
        this.source = source;
        this.wrapper = wrapper;
        this.bytes = bytes;
        this.head = head;
    }

    public static StoredFile open(Source source, StreamCache cache) {
        return open(source, new SourceBytes(source), null, cache);
    }

    /** Opens a source whose bytes may already come through the wrapper of an archive. */
    public static StoredFile open(Source source, Bytes stored, @Nullable String outer, StreamCache cache) {
        Wrapper own = Wrapper.of(stored);
        String wrapper = own == null ? outer : own.toString();
        Bytes bytes = own == null ? stored : own.unwrap(stored, cache);
        byte[] start = bytes.copy(0, 2 * BlockFormat.LARGEST);
        FileStart head = FileStart.find(start);
        if (head == null) {
            BlockFormat format = HeadlessSearch.format(bytes, wrapper == null ? source.size() : start.length, false);
            boolean oracle = format != null
                    || beginsLikeOracle(start)
                    || (start.length < 2 * BlockFormat.LARGEST && bytes.defect() != null);
            FileStart.Kind kind = oracle ? FileStart.Kind.HEADLESS : FileStart.Kind.FOREIGN;
            kind = oracle && isOtherOracleFile(start, format != null) ? FileStart.Kind.OTHER : kind;
            head = FileStart.without(kind, format == null ? BlockFormat.all().get(0) : format);
        }
        return new StoredFile(source, wrapper, bytes, head, cache);
    }

    /** Stands for content that may be Oracle's, but that cannot be reached. */
    public static StoredFile unreadable(Source source) {
        return new StoredFile(
                source,
                null,
                new SourceBytes(source),
                FileStart.without(FileStart.Kind.HEADLESS, BlockFormat.all().get(0)),
                new StreamCache());
    }

    /** The same file, once it is known to hold nothing of Oracle's. */
    public StoredFile asForeign() {
        return new StoredFile(source, wrapper, bytes, FileStart.without(FileStart.Kind.FOREIGN, head.format()), cache);
    }

    /** Whether a sound block 0 is followed by a header of some other kind, not by the remains of one of ours. */
    private static boolean isOtherOracleFile(byte[] start, boolean hasBlocks) {
        for (BlockFormat format : BlockFormat.all()) {
            if (2 * format.size() <= start.length && BlockZero.blocks(format.at(start, 0)) > 0) {
                Block header = format.at(start, format.size()).copy();
                int type = CacheHeader.type(header);
                return type != BlockType.PIECE_HEADER
                        && type != BlockType.FILE_HEADER
                        && !StoredBlock.isZero(header)
                        && (CacheHeader.isFramed(header) || (!hasBlocks && !isDamagedHeader(header)));
            }
        }
        return false;
    }

    private static boolean isDamagedHeader(Block block) {
        int tailType = BlockFormat.tailType(block);
        return tailType == BlockType.PIECE_HEADER || tailType == BlockType.FILE_HEADER || Entropy.isNoise(block.data());
    }

    private static boolean beginsLikeOracle(byte[] start) {
        boolean header = start.length >= CacheHeader.SIZE
                && (start[CacheHeader.TYPE] == BlockType.PIECE_HEADER
                        || start[CacheHeader.TYPE] == BlockType.FILE_HEADER)
                && CacheHeader.sizeOfFormat(start[CacheHeader.FORMAT] & 0xFF) != 0
                && start[CacheHeader.SCN_TOP] == 0;
        return header || BlockZero.begins(start);
    }

    /** When its name says that RMAN began it, or null. Names keep only 33 years of the stamp, so a time nearby helps. */
    public @Nullable LocalDateTime namedTime(LocalDateTime nearby) {
        PieceName name = PieceName.parse(name());
        RecoveryAreaName managed = RecoveryAreaName.parse(name());
        return name != null ? name.time(nearby) : managed != null ? managed.begun() : null;
    }

    public Source source() {
        return source;
    }

    public String name() {
        return source.name();
    }

    public @Nullable String wrapper() {
        return wrapper;
    }

    public Bytes bytes() {
        return bytes;
    }

    /** Where what is decoded of it is kept. */
    public StreamCache cache() {
        return cache;
    }

    public FileStart head() {
        return head;
    }

    public BlockFormat format() {
        return head.format();
    }

    /**
     * Whether this headless file is as long as a sound one, and is named as a copy of that piece or has the same second
     * half, or more if that is nearly empty.
     */
    public boolean isDamagedCopyOf(StoredFile other) {
        long size = source.size();
        if (other.head.kind() == FileStart.Kind.HEADLESS || size != other.source.size()) {
            return false;
        }
        PieceName named = PieceName.parse(name());
        if (named != null && other.head.kind() == FileStart.Kind.PIECE && named.equals(PieceName.parse(other.name()))) {
            return true;
        }
        Bytes mine = new SourceBytes(source);
        Bytes theirs = new SourceBytes(other.source);
        boolean content = false;
        for (long end = size; end > size / 2 || (end > 0 && !content); end -= COMPARED_BYTES) {
            long at = Math.max(0, end - COMPARED_BYTES);
            byte[] part = mine.copy(at, (int) (end - at));
            if (!Arrays.equals(part, theirs.copy(at, part.length))) {
                return false;
            }
            content = content
                    || IntStream.range(0, part.length).filter(i -> part[i] != 0).count() > TELLING_BYTES;
        }
        return content;
    }

    /** A file that showed no sign of Oracle's, as a headless one if a closer search finds blocks; or null. */
    public @Nullable StoredFile searchedForBlocks() {
        BlockFormat format = HeadlessSearch.format(bytes, wrapper == null ? source.size() : WRAPPED_SEARCH_BYTES, true);
        StoredFile headless = new StoredFile(
                source,
                wrapper,
                bytes,
                FileStart.without(FileStart.Kind.HEADLESS, format == null ? head.format() : format),
                cache);
        return format != null || (wrapper == null && LostFraming.find(headless, 0) != null) ? headless : null;
    }
}
