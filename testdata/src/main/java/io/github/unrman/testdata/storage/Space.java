package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockBody;
import io.github.unrman.testdata.block.BlockFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files of one tablespace while they are written. Addresses are relative to it. */
public final class Space {
    private record ExtentKey(int objectId, int index) {}

    private final SpaceLayout layout;
    private final List<DatafileWriter> files = new ArrayList<>();
    /** Carried from one generation to the next, so that a segment keeps its place when others grow. */
    private final Map<ExtentKey, Integer> extents = new HashMap<>();

    public Space(SpaceLayout layout, List<Datafile> datafiles, @Nullable Space earlier) {
        this.layout = layout;
        if (earlier != null) {
            extents.putAll(earlier.extents);
        }
        for (Datafile file : datafiles) {
            boolean existed = earlier != null && files.size() < earlier.files.size();
            files.add(new DatafileWriter(
                    file, layout, earlier != null && existed ? earlier.files.get(files.size()) : null));
        }
    }

    public SpaceLayout layout() {
        return layout;
    }

    public BlockFormat format() {
        return files.get(0).file().format();
    }

    public List<Datafile> datafiles() {
        return files.stream().map(DatafileWriter::file).toList();
    }

    /** The size that the file has grown to so far. */
    public int blocks(Datafile file) {
        return fileOf(file.address(0)).blocks();
    }

    public WrittenBlock block(int address) {
        Datafile file = fileOf(address).file();
        return file.block(address - file.address(0));
    }

    /** Makes the object's segment start at this block of the first file, below the layout's first block. */
    public void pin(int objectId, int block) {
        extents.put(new ExtentKey(objectId, 0), files.get(0).file().address(block));
    }

    /** The address of the object's next extent. Extents go round the files, two at a time. */
    int allocate(int objectId, int index, int blocks) {
        int address = extents.computeIfAbsent(new ExtentKey(objectId, index), key -> {
            DatafileWriter file = files.get((objectId + index / 2) % files.size());
            return file.file().address(file.extend(blocks));
        });
        fileOf(address).markAllocated(block(address).number(), blocks);
        return address;
    }

    public void put(int address, int type, BlockBody body) {
        fileOf(address).put(block(address).number(), type, body);
    }

    /** Writes a block whose SCN is above the file's checkpoint. */
    public void putNewer(int address, int type, BlockBody body) {
        fileOf(address).putNewer(block(address).number(), type, body);
    }

    public void finish() {
        files.forEach(DatafileWriter::finish);
    }

    private DatafileWriter fileOf(int address) {
        for (DatafileWriter writer : files) {
            if (writer.file().bigfile() || writer.file().relativeNumber() == address >>> Datafile.BLOCK_BITS) {
                return writer;
            }
        }
        throw new IllegalArgumentException("no file holds address " + Integer.toHexString(address));
    }
}
