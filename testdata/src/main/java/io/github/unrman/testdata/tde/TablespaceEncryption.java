package io.github.unrman.testdata.tde;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/** Encrypts finished datafiles in place. Nobody has published how Oracle does, so the seed decides all that is unknown. */
public final class TablespaceEncryption {
    /** Layouts that the reader must refuse. */
    public enum Departure {
        NONE,
        RANDOM_IV,
        ONE_IV_FOR_ALL,
        IV_WITH_SUMS,
        OFB,
        CFB8,
        CTR,
        /** It stands for XTS: whole units go through the cipher. */
        CBC,
        LATER_START,
        NEW_CHAIN_AT_4116,
        SECOND_HALF_CLEAR,
        LAST_BYTES_FROM_IV,
        LAST_12_CLEAR,
        /** Data blocks treat their last bytes in one way, and all others in the other. */
        LAST_BYTES_BY_TYPE,
        KEY_FROM_WRAPPED_END
    }

    private static final int ZERO = -1;
    private static final int ENCRYPTED = 0x10;
    private static final int UNDO = 2;
    private static final int USUAL_PLACE = 784;

    private final MasterKey master;
    private final long seed;
    private final List<Integer> ivSources = new ArrayList<>();
    private final boolean wrapsWithIv;
    private final boolean lastBytesClear;
    private final boolean spaceMapsClear;
    private int keyPlace;
    private int algorithm;
    private byte[] key;
    private Departure departure = Departure.NONE;

    public TablespaceEncryption(MasterKey master, long seed) {
        this.master = master;
        this.seed = seed;
        Random random = new Random(new SplittableRandom(seed).nextLong());
        algorithm = 1 + (int) (seed % 4);
        key = Ciphers.noise(seed, "tablespace", 32);
        wrapsWithIv = random.nextBoolean();
        lastBytesClear = random.nextBoolean();
        spaceMapsClear = random.nextBoolean();
        keyPlace = random.nextBoolean() ? USUAL_PLACE : 700 + random.nextInt(300);
        // The checksum cannot be in the IV, as it is made afterwards.
        List<Integer> offsets = new ArrayList<>(List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 18, 19));
        Collections.shuffle(offsets, random);
        int used = 4 + random.nextInt(13);
        boolean repeats = random.nextInt(4) == 0;
        for (int i = 0; i < 16; i++) {
            ivSources.add(i < used ? offsets.get(repeats ? random.nextInt(used) : i) : ZERO);
        }
        Collections.shuffle(ivSources, random);
    }

    /** Oracle's number: 1 is 3DES168, and 2 to 4 are AES128 to AES256. */
    public TablespaceEncryption algorithm(int number) {
        algorithm = number;
        return this;
    }

    /** The same layout under another key. */
    public TablespaceEncryption keyOf(long keySeed) {
        key = Ciphers.noise(keySeed, "other key", 32);
        return this;
    }

    /** Puts the key where it was seen in 26ai. */
    public TablespaceEncryption inUsualPlace() {
        keyPlace = USUAL_PLACE;
        return this;
    }

    public TablespaceEncryption departing(Departure how) {
        departure = how;
        return this;
    }

    public byte[] key() {
        return Arrays.copyOf(key, Ciphers.keyBytes(algorithm));
    }

    /** Puts the key in the header, and encrypts the blocks. */
    public Path encrypt(Path file) {
        return rewrite(
                file,
                true,
                type -> !spaceMapsClear || (type != BlockType.SPACE_HEADER && type != BlockType.SPACE_BITMAP));
    }

    /** As SYSTEM has the database key, with no block encrypted. */
    public Path keepKeyIn(Path file) {
        return rewrite(file, true, type -> false);
    }

    /** Encrypts only the undo blocks, and leaves the header with no key. */
    public Path encryptUndo(Path file) {
        return rewrite(file, false, type -> type == UNDO);
    }

    @Override
    public String toString() {
        return "seed " + seed + ", algorithm " + algorithm + ", IV " + ivSources + ", " + departure;
    }

    private Path rewrite(Path file, boolean withKey, IntPredicate types) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer start = ByteBuffer.allocate(32);
            channel.read(start, 0);
            start.order(start.get(28) == 0x7A ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            BlockFormat format = new BlockFormat(start.getInt(20), start.order(), false);
            ByteBuffer block = ByteBuffer.allocate(format.size()).order(format.order());
            for (long at = format.size(); channel.read(block.clear(), at) == format.size(); at += format.size()) {
                int type = block.get(0) & 0xFF;
                if (type == BlockType.FILE_HEADER && withKey) {
                    putKey(block);
                } else if (type != BlockType.FILE_HEADER && type != BlockType.NEVER_USED && types.test(type)) {
                    encrypt(block.array());
                } else {
                    continue;
                }
                format.seal(block);
                channel.write(block.clear(), at);
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void putKey(ByteBuffer header) {
        header.put(keyPlace, (byte) algorithm).put(keyPlace + 1, Ciphers.noise(seed, "filler", 48));
        header.put(keyPlace + (departure == Departure.KEY_FROM_WRAPPED_END ? 17 : 1), master.wrap(key, wrapsWithIv));
        header.put(keyPlace + 49, master.id());
    }

    private void encrypt(byte[] block) {
        block[BlockFormat.FLAGS] |= ENCRYPTED;
        byte[] iv = iv(block);
        int start = BlockFormat.HEADER_BYTES;
        int tail = block.length - BlockFormat.TAIL_BYTES;
        int end = lastBytesClear && algorithm != 1 ? tail - 8 : tail;
        switch (departure) {
            case OFB, CFB8, CTR -> encrypt(block, start, end, departure.name(), iv);
            case CBC -> encrypt(block, start, tail - 8, "CBC", iv);
            case LATER_START -> encrypt(block, start + 4 * (1 + (int) (seed % 4)), end, "CFB", iv);
            case SECOND_HALF_CLEAR -> encrypt(block, start, start + block.length / 2, "CFB", iv);
            case LAST_BYTES_BY_TYPE ->
                encrypt(block, start, lastBytesClear == (block[0] == BlockType.DATA) ? tail : tail - 8, "CFB", iv);
            case LAST_12_CLEAR -> encrypt(block, start, tail - 12, "CFB", iv);
            case NEW_CHAIN_AT_4116, LAST_BYTES_FROM_IV -> {
                int cut = departure == Departure.NEW_CHAIN_AT_4116 ? 4116 : tail - 8;
                encrypt(block, start, cut, "CFB", iv);
                encrypt(block, cut, tail, "CFB", iv);
            }
            default -> encrypt(block, start, end, "CFB", iv);
        }
    }

    private void encrypt(byte[] block, int from, int to, String mode, byte[] iv) {
        byte[] text = Ciphers.encrypt(algorithm, mode + "/NoPadding", key, iv, Arrays.copyOfRange(block, from, to));
        System.arraycopy(text, 0, block, from, text.length);
    }

    private byte[] iv(byte[] block) {
        if (departure == Departure.RANDOM_IV || departure == Departure.ONE_IV_FOR_ALL) {
            return Ciphers.noise(departure == Departure.RANDOM_IV ? Arrays.hashCode(block) : seed, "iv", 16);
        }
        byte[] iv = new byte[16];
        for (int i = 0; i < iv.length; i++) {
            iv[i] = ivSources.get(i) == ZERO ? 0 : block[ivSources.get(i)];
        }
        if (departure == Departure.IV_WITH_SUMS) {
            iv[3] = (byte) (block[4] + block[7] + block[8] + block[11]);
        }
        return iv;
    }
}
