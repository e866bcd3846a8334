package io.github.unrman.decoder;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Datafiles in memory, which a test can edit, as the simplest {@link BlockSource}. */
public final class MemoryBlocks implements BlockSource {
    private record Range(BlockRange blocks) implements Split {
        @Override
        public long bytes() {
            return blocks.count();
        }
    }

    private final Map<Integer, Datafile> files = new TreeMap<>();
    private final Map<Integer, byte[]> contents = new HashMap<>();

    public static MemoryBlocks of(List<Path> paths) {
        MemoryBlocks blocks = new MemoryBlocks();
        for (Path path : paths) {
            try {
                blocks.add(path.getFileName().toString(), Files.readAllBytes(path));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return blocks;
    }

    private void add(String name, byte[] content) {
        boolean bigEndian = content[28] == 0x7A;
        int size = Block.of(content, bigEndian).i32(20);
        FileHeader header = FileHeader.read(new Block(content, size, size, bigEndian));
        files.put(header.number(), new Datafile(header, name, true));
        contents.put(header.number(), content);
    }

    /** Adds a file none of whose blocks has been used. */
    public MemoryBlocks withEmpty(FileHeader header) {
        files.put(header.number(), new Datafile(header, "an empty file", true));
        contents.put(header.number(), new byte[(int) (header.blocks() + 1) * header.blockSize()]);
        return this;
    }

    public MemoryBlocks without(int file) {
        files.remove(file);
        return this;
    }

    /** Leaves the file as a salvage finds it when its first blocks are gone. */
    public void loseStart(int file, int blockCount) {
        for (int number = 0; number < blockCount; number++) {
            erase(file, number);
        }
        FileHeader header = files.remove(file).header().relabelled(900 + file, 0, -1, 0);
        files.put(header.number(), new Datafile(header, "a file with no header", false));
        contents.put(header.number(), contents.remove(file));
    }

    /** The stored bytes, unchecked. */
    public Block raw(int file, long number) {
        FileHeader header = files.get(file).header();
        return new Block(contents.get(file), (int) number * header.blockSize(), header.blockSize(), header.bigEndian());
    }

    /** Changes a block, and repairs its tail and checksum. */
    public void edit(int file, long number, Consumer<ByteBuffer> change) {
        Block block = raw(file, number);
        ByteBuffer buffer = ByteBuffer.wrap(block.data(), block.offset(), block.size())
                .slice()
                .order(block.bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        change.accept(buffer);
        buffer.putInt(block.size() - 4, block.i32(8) << 16 | block.u8(0) << 8 | block.u8(14));
        buffer.putShort(16, (short) (block.u16(16) ^ CacheHeader.computedChecksum(block)));
    }

    public void erase(int file, long number) {
        Block block = raw(file, number);
        Arrays.fill(block.data(), block.offset(), block.offset() + block.size(), (byte) 0);
    }

    public void damage(int file, long number) {
        Block block = raw(file, number);
        block.data()[block.offset() + block.size() / 2] ^= 1;
    }

    @Override
    public List<Datafile> datafiles() {
        return List.copyOf(files.values());
    }

    @Override
    public Block read(Datafile file, long number) {
        if (number < 0 || number > file.header().blocks()) {
            return null;
        }
        Block block = raw(file.number(), number);
        if (CacheHeader.type(block) == BlockType.NEVER_USED) {
            return null;
        }
        String defect = CacheHeader.defect(block);
        if (defect != null) {
            throw new DamagedBlock(defect);
        }
        return block;
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        return wanted.stream().<Split>map(Range::new).toList();
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        BlockRange range = ((Range) split).blocks();
        Datafile file = files.get(range.file());
        for (long number = range.first();
                number < Math.min(range.end(), file.header().blocks() + 1);
                number++) {
            try {
                Block block = read(file, number);
                if (block != null) {
                    visitor.block(file, number, block);
                }
            } catch (DamagedBlock e) {
                visitor.damaged(file, number, e.getMessage());
            }
        }
    }
}
