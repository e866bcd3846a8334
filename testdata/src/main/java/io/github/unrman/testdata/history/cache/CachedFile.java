package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.storage.Datafile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** A datafile of the running database. The file on disk is only read. */
public final class CachedFile {
    private final Datafile datafile;
    private final int containerId;
    private final int firstSize;
    private final Map<Integer, Block> blocks = new TreeMap<>();
    private final NavigableMap<Long, Integer> sizes = new TreeMap<>();

    private boolean keepsVersions = true;

    /** {@code containerId} is 0 outside a CDB. */
    public CachedFile(Datafile datafile, int containerId) {
        this.datafile = datafile;
        this.containerId = containerId;
        firstSize = datafile.block(1).read().getInt(44);
        sizes.put(0L, firstSize);
    }

    public Datafile datafile() {
        return datafile;
    }

    public int containerId() {
        return containerId;
    }

    /** From now on memory does not grow with the changes, and no later moment can be copied. */
    public void keepNoVersions() {
        keepsVersions = false;
    }

    boolean keepsVersions() {
        return keepsVersions;
    }

    public Block block(int number) {
        return blocks.computeIfAbsent(number, key -> {
            ByteBuffer bytes = number <= firstSize
                    ? datafile.block(number).read()
                    : datafile.format().neverUsed(number);
            return new Block(this, number, Bytes.of(datafile.format(), bytes));
        });
    }

    /** The blocks that have been read or changed, in order. */
    public List<Block> cached() {
        return List.copyOf(blocks.values());
    }

    /** The number of its last block. */
    public int sizeAt(long scn) {
        return Objects.requireNonNull(sizes.floorEntry(scn)).getValue();
    }

    public void grow(long scn, int size) {
        sizes.put(scn, size);
    }
}
