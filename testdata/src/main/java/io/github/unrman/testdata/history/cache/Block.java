package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.history.change.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A block with every version that it has had, kept as its first bytes and the changes since. */
public final class Block {
    private static final int SEQUENCE = 14;
    private static final int NEW = 0x01;
    private static final int UNLOGGED_CLEANOUT = 0x02;
    private static final int HAS_CHECKSUM = 0x04;

    /** {@code newType} is the block type that the change formats, or 0. */
    private record Version(long scn, int sequence, int newType, int flags, Consumer<Bytes> effect) {}

    private final CachedFile file;
    private final int number;
    private final Bytes first;
    private final Bytes current;
    private final List<Version> versions = new ArrayList<>();

    Block(CachedFile file, int number, Bytes first) {
        this.file = file;
        this.number = number;
        this.first = first;
        current = first.copy();
    }

    public CachedFile file() {
        return file;
    }

    public int number() {
        return number;
    }

    public int address() {
        return file.datafile().address(number);
    }

    /** The block as it is now, for reading. */
    public Bytes bytes() {
        return current;
    }

    /** How many changes it had had by this SCN. */
    public int changesBy(long scn) {
        return (int)
                versions.stream().takeWhile(version -> version.scn() <= scn).count();
    }

    /** The SCN of each of its changes, in order. */
    public List<Long> changeScns() {
        return versions.stream().map(Version::scn).toList();
    }

    /** The sealed block after this many changes. */
    public Bytes after(int changes) {
        Bytes bytes = first.copy();
        versions.subList(0, changes).forEach(version -> apply(version, bytes));
        bytes.format().seal(bytes.buffer());
        return bytes;
    }

    /** Oracle logs no redo for the cleanout at a commit, though the block takes the commit's SCN. */
    public void cleanOutUnlogged(long scn, Consumer<Bytes> effect) {
        add(new Version(scn, scn == scn() ? sequence() + 1 : 1, 0, UNLOGGED_CLEANOUT, effect));
    }

    /** Changes the block, whether or not the caller logs that. */
    public void change(long scn, int sequence, int newType, Consumer<Bytes> effect) {
        add(new Version(scn, sequence, newType, newType == 0 ? 0 : NEW, effect));
    }

    long scn() {
        return BlockFormat.scnOf(current.buffer());
    }

    int sequence() {
        return current.u8(SEQUENCE);
    }

    boolean cleanedOutUnlogged() {
        return (current.u8(BlockFormat.FLAGS) & UNLOGGED_CLEANOUT) != 0;
    }

    private void add(Version version) {
        if (file.keepsVersions()) {
            versions.add(version);
        }
        apply(version, current);
    }

    private void apply(Version version, Bytes bytes) {

        if (version.newType() != 0) {
            bytes.u8(0, version.newType()).u32(4, address());
        }
        BlockFormat.setScn(bytes.buffer(), version.scn());
        bytes.u8(SEQUENCE, version.sequence()).u8(BlockFormat.FLAGS, HAS_CHECKSUM | version.flags());
        version.effect().accept(bytes);
    }
}
