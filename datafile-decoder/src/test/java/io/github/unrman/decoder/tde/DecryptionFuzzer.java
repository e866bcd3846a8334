package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.ColumnKey;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.tde.ColumnEncryption;
import io.github.unrman.testdata.tde.MasterKey;
import io.github.unrman.testdata.tde.TablespaceEncryption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A Jazzer target. The input edits a valid master key entry, table key, column value or encrypted datafile. */
public final class DecryptionFuzzer {
    private static final MasterKey MASTER = MasterKey.of(1);
    private static final MasterKeys WALLETS = MasterKeys.among(Map.ofEntries(MASTER.entry()));
    private static final int BLOCK = 2048;
    private static final List<Path> FILES = new ArrayList<>();

    private DecryptionFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Database database = new Database("ORCL").withoutUndo();
        Tablespace vault = database.tablespace("VAULT").blockSize(BLOCK);
        database.table("APP.T", "NOTE VARCHAR2(99)").in(vault).rows(200, i -> new Object[] {"row " + i});
        Path folder = Files.createTempDirectory(Path.of(""), "encrypted");
        Path clear = database.write(folder.resolve("clear")).paths(vault).get(0);
        for (int seed = 0; seed < 4; seed++) {
            FILES.add(new TablespaceEncryption(MASTER, seed).encrypt(Files.copy(clear, folder.resolve("file" + seed))));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        int choice = input.length == 0 ? 0 : input[0] & 0xFF;
        try {
            switch (choice & 7) {
                case 0 -> entry(input);
                case 1 -> datafile(FILES.get(choice >> 3 & 3), input);
                default -> column(choice, input);
            }
        } catch (Refusal expected) {
            expected.throwUnless(Refusal.Kind.INPUT);
        }
    }

    private static void entry(byte[] input) {
        String value = Base64.getEncoder()
                .encodeToString(edited(Base64.getDecoder().decode(MASTER.entry().getValue()), input));
        String name = text(edited(MASTER.entry().getKey().getBytes(StandardCharsets.UTF_8), input));
        MasterKeys.among(Map.of(MASTER.entry().getKey(), value)).unwrap(MASTER.hexId(), new byte[32], true);
        MasterKeys.among(Map.of(name, text(input)));
    }

    private static void column(int choice, byte[] input) {
        ColumnEncryption how = ColumnEncryption.any(MASTER, choice >> 3 & 7);
        boolean salted = choice >= 128;
        int part = choice & 7;
        ColumnKey key = new ColumnKey(
                MASTER.hexId(),
                part == 2 ? input[input.length - 1] : how.algorithm(),
                part == 2 ? input[input.length / 2] : how.integrity(),
                text(part == 3 ? edited(how.wrappedKey(), input) : part == 4 ? input : how.wrappedKey()),
                salted);
        ColumnCipher cipher = new ColumnCipher(0, key, new DecryptedBlocks(MemoryBlocks.of(List.of()), WALLETS));
        BitSet wanted = new BitSet();
        wanted.set(0);
        Cells cells = new Cells(wanted);
        for (byte[] value : List.of(input, edited(how.encrypt(input, salted), input), how.encrypt(input, salted))) {
            cells.set(0, Span.of(cells.append(value, 0, value.length), value.length));
            cells.endRow();
        }
        cipher.accept(cells);
        long sound = cells.column(0)[2];
        int at = Span.offset(sound);
        if (part != 2 && !Arrays.equals(cells.data(), at, at + Span.length(sound), input, 0, input.length)) {
            throw new AssertionError("a sound value was spoilt by those before it");
        }
    }

    /** Checksums are made anew, so that every edit reaches the proof. */
    private static void datafile(Path path, byte[] input) {
        MemoryBlocks stored = MemoryBlocks.of(List.of(path));
        Datafile file = stored.datafiles().get(0);
        long blocks = file.header().blocks();
        for (int at = 1; at + 3 < input.length; at += 4) {
            int place =
                    input[at + 1] < 0 ? input[at + 2] & 63 : ((input[at + 1] << 8) | (input[at + 2] & 0xFF)) % BLOCK;
            byte value = input[at + 3];
            stored.edit(file.number(), 1 + (input[at] & 0xFF) % blocks, block -> block.put(place, value));
        }
        BlockSource decrypted = new DecryptedBlocks(stored, WALLETS);
        for (long number = 1; number <= blocks; number++) {
            try {
                Block block = decrypted.read(file, number);
                if (block != null && CacheHeader.isEncrypted(block)) {
                    throw new AssertionError("block " + number + " is still encrypted");
                }
            } catch (DamagedBlock expected) {
                // An edit of its format byte.
            }
        }
    }

    private static byte[] edited(byte[] valid, byte[] input) {
        for (int at = 1; at + 1 < input.length; at += 2) {
            valid[(input[at] & 0xFF) % valid.length] = input[at + 1];
        }
        return valid;
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
