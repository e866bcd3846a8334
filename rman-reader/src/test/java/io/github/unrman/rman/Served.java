package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.index.Seeking;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Compares what a source serves with the datafiles that were backed up. */
final class Served implements BlockVisitor {
    private static final Map<Path, byte[]> ORIGINALS = new ConcurrentHashMap<>();

    final Set<String> sound = new TreeSet<>();
    final Set<String> damaged = new TreeSet<>();
    final Set<String> orphans = new TreeSet<>();
    final Set<String> absent = new TreeSet<>();

    final Set<String> changed = new TreeSet<>();
    private final Map<Integer, Block> files = new TreeMap<>();
    private int changeableBytes;

    private Served(List<Path> originals) {
        for (Path path : originals) {
            byte[] bytes = ORIGINALS.computeIfAbsent(path, Served::bytes);
            Block file = Block.of(bytes, bytes[28] == 0x7A);
            files.put(FileHeader.read(block(file, 1)).number(), file);
        }
    }

    static Served visitor(List<Path> originals) {
        return new Served(originals);
    }

    /** Notes, and does not fail on, a block whose checksum holds and whose wrong bytes lie so close together. */
    Served allowingChangesWithin(int bytes) {
        changeableBytes = bytes;
        return this;
    }

    static DatabaseImage open(List<Path> paths) {
        return open(paths, Selection.NEWEST);
    }

    /** With {@code -Dunrman.seeking=true}, every test that opens pieces this way seeks in them. */
    static DatabaseImage open(List<Path> paths, Selection selection) {
        Seeking seeking = Boolean.getBoolean("unrman.seeking") ? Seeking.ALWAYS : Seeking.USUAL;
        return new Backups(FileSource.all(paths), 2, IndexStore.NONE, bytes -> {}, seeking).open(selection);
    }

    @SafeVarargs
    static List<Path> join(List<Path>... lists) {
        List<Path> all = new ArrayList<>();
        for (List<Path> list : lists) {
            all.addAll(list);
        }
        return all;
    }

    static byte[] bytes(Path path) {
        try {
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Scans everything, and fails on any block that is not the original's. */
    static Served scan(BlockSource source, List<Path> originals) {
        return scan(source, new Served(originals));
    }

    static Served scan(BlockSource source, Served served) {
        List<BlockRange> all = source.datafiles().stream()
                .map(file -> new BlockRange(file.number(), 1, file.header().blocks()))
                .toList();
        source.splits(all, 300_000).forEach(split -> source.scan(split, served));
        served.files.forEach((number, file) -> {
            for (int at = 1; at < file.size() / file.i32(20); at++) {
                String name = number + ":" + at;
                if (isNeeded(block(file, at)) && !served.sound.contains(name) && !served.damaged.contains(name)) {
                    served.absent.add(name);
                }
            }
        });
        served.compareReads(source);
        return served;
    }

    static void assertAll(BlockSource source, List<Path> originals) {
        Served served = scan(source, originals);
        assertThat(served.damaged).as("damaged").isEmpty();
        assertThat(served.absent).as("absent").isEmpty();
        assertThat(source.datafiles()).hasSameSizeAs(originals).allMatch(Datafile::whole);
    }

    @Override
    public void block(Datafile file, long number, Block block) {
        if (file.header().tablespaceNumber() < 0) {
            orphans.add(file.number() + ":" + number);
            assertThat(files.values())
                    .as("an original of " + file.describe(number))
                    .anyMatch(each -> holds(each, number, block));
            return;
        }
        compare(file, number, block);
        assertThat(sound.add(file.number() + ":" + number)).as("first visit").isTrue();
    }

    @Override
    public void damaged(Datafile file, long number, String defect) {
        damaged.add(file.number() + ":" + number);
    }

    /** The count of true blocks, whether or not their files have headers. */
    int given() {
        return sound.size() + orphans.size();
    }

    private void compareReads(BlockSource source) {
        for (Datafile file : source.datafiles()) {
            for (long number = file.header().blocks(); number > 0 && files.containsKey(file.number()); number -= 3) {
                String name = file.number() + ":" + number;
                try {
                    Block block = source.read(file, number);
                    assertThat(block != null).as(name).isEqualTo(sound.contains(name));
                    assertThat(damaged.contains(name)).as(name).isFalse();
                    if (block != null) {
                        compare(file, number, block);
                    }
                } catch (DamagedBlock e) {
                    assertThat(damaged.contains(name)).as(name).isTrue();
                }
            }
        }
    }

    private void compare(Datafile file, long number, Block block) {
        Block copy = block.copy();
        byte[] original = block(files.get(file.number()), (int) number).copy().data();
        assertThat(CacheHeader.defect(block)).isNull();
        if (!CacheHeader.hasChecksum(block)) {
            System.arraycopy(original, CacheHeader.FLAGS, copy.data(), CacheHeader.FLAGS, 3);
        }
        int first = Arrays.mismatch(copy.data(), original);
        if (first >= CacheHeader.SIZE && changeableBytes > 0) {
            changed.add(file.number() + ":" + number);
            System.arraycopy(original, first, copy.data(), first, Math.min(changeableBytes, original.length - first));
        }
        assertThat(Arrays.mismatch(copy.data(), original))
                .as(() -> "first wrong byte of " + file.describe(number))
                .isEqualTo(-1);
    }

    /** Neither a never-used block nor a space bitmap with no bit set need be stored. */
    private static boolean isNeeded(Block block) {
        int type = CacheHeader.type(block);
        return type != BlockType.NEVER_USED
                && !(type == BlockType.SPACE_BITMAP && StoredBlock.isZero(block.slice(56, block.size() - 256)));
    }

    private static Block block(Block file, int number) {
        int size = file.i32(20);
        return file.slice(number * size, size);
    }

    private static boolean holds(Block file, long number, Block block) {
        int start = (int) number * block.size();
        return start + block.size() <= file.size()
                && Arrays.equals(
                        file.data(),
                        start + CacheHeader.SIZE,
                        start + block.size(),
                        block.data(),
                        block.offset() + CacheHeader.SIZE,
                        block.offset() + block.size());
    }
}
