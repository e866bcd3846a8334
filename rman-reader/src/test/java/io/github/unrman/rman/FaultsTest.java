package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.ChangedChecksum;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.Names;
import io.github.unrman.testdata.backup.Piece;
import io.github.unrman.testdata.backup.WrittenBackup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens to one piece, a block is the newest one, or is reported, or the backup is refused. */
class FaultsTest {
    @TempDir
    Path folder;

    /** A level 0 with a level 1 on top, in one of several layouts that have sets of several pieces. */
    private record Chain(Layout layout, Days days, WrittenBackup base, WrittenBackup top) {
        static Chain write(long seed, Path folder, int copies) throws IOException {
            Days days = Days.of(seed);
            Layout layout = Days.provable(seed % 2 == 0 ? Layout.uncompressed(3000 + seed) : Layout.any(3000 + seed));
            WrittenBackup base = days.backup(0, layout).level0().copies(copies).writeTo(folder);
            return new Chain(
                    layout,
                    days,
                    base,
                    days.backup(1, layout).level1Since(base).copies(copies).writeTo(folder));
        }

        List<Path> paths() {
            return Served.join(base.paths(), top.paths());
        }

        Piece anyPiece(Random random) {
            List<Piece> pieces = (random.nextInt(3) == 0 ? base : top).pieces();
            return pieces.get(random.nextInt(pieces.size()));
        }

        /** Without its only piece a set is as if it had never been made, and nothing can show otherwise. */
        boolean isWholeSet(Piece piece) {
            return top.pieces().contains(piece)
                    && top.pieces().stream()
                                    .filter(other -> other.set() == piece.set())
                                    .count()
                            == 1;
        }

        void assertNeverWrong(List<Path> paths, String fault) {
            assertNeverWrong(paths, fault, false);
        }

        void assertNeverWrong(List<Path> paths, String fault, boolean nothingDatesTheLoss) {
            for (boolean salvage : new boolean[] {false, true}) {
                try {
                    DatabaseImage image = Served.open(paths, new Selection(null, null, null, null, salvage));
                    if (!salvage || !nothingDatesTheLoss) {
                        Served.scan(image, days.tuesday());
                    }
                } catch (Refusal refusal) {
                    assertThat(refusal.kind()).isEqualTo(Refusal.Kind.INPUT);
                } catch (AssertionError e) {
                    throw new AssertionError(fault + (salvage ? " under salvage: " : ": ") + e.getMessage(), e);
                }
            }
        }
    }

    @Test
    void aPieceIsRemoved() throws IOException {
        Seeds.each(2, folder, (seed, own) -> {
            Chain chain = Chain.write(seed, own, 1);
            Random random = new Random(seed);
            for (int i = 0; i < 4; i++) {
                Piece piece = chain.anyPiece(random);
                List<Path> rest = new ArrayList<>(chain.paths());
                rest.remove(piece.path());
                if (!chain.isWholeSet(piece)) {
                    chain.assertNeverWrong(rest, "without " + piece);
                }
            }
        });
    }

    @Test
    void aPieceIsCutShort() throws IOException {
        // In 167 the only later section that has blocks is cut within its directory.
        Seeds.each(2, List.of(167), folder, (seed, own) -> {
            Chain chain = Chain.write(seed, own, 1);
            Random random = new Random(seed);
            for (int i = 0; i < 4; i++) {
                Piece piece = chain.anyPiece(random);
                byte[] whole = Files.readAllBytes(piece.path());
                int length = random.nextInt(1, whole.length);
                length = i % 2 == 0 ? length : Math.max(1, length / 8192) * 8192;
                Files.write(piece.path(), Arrays.copyOf(whole, Math.min(length, whole.length)));
                chain.assertNeverWrong(
                        chain.paths(),
                        length + " of " + whole.length + " bytes of " + piece,
                        length < 16_384 && chain.layout.get(Axis.NAMES) == Names.RANDOM);
                Files.write(piece.path(), whole);
            }
        });
    }

    @Test
    void aPieceIsThereTwice() throws IOException {
        // 167 has empty sections, in carriers that look like the directory. In 65 and 157 only the first has blocks.
        Seeds.each(2, List.of(65, 157, 167), folder, (seed, own) -> {
            Chain chain = Chain.write(seed, own, 1);
            Path twin = Files.copy(chain.anyPiece(new Random(seed)).path(), own.resolve("twin"));
            Served.assertAll(Served.open(Served.join(chain.paths(), List.of(twin))), chain.days.tuesday());
        });
    }

    /** Both have prefixes that fill whole slots; under the first, wrong carrier headers also lead far. */
    @Test
    void longPrefixesAreNoDamage() throws IOException {
        for (long seed : new long[] {11, 117}) {
            Chain chain = Chain.write(seed, Files.createDirectory(folder.resolve("seed" + seed)), 1);
            assertThat(chain.layout.get(Axis.CHUNK_PREFIX)).isGreaterThan(2048);
            Served.assertAll(Served.open(chain.paths()), chain.days.tuesday());
        }
    }

    @Test
    void aBitFlips() throws IOException {
        Seeds.each(2, folder, (seed, own) -> {
            Chain chain = Chain.write(seed, own, 1);
            Random random = new Random(seed);
            boolean checked = chain.layout.get(Axis.CHECKSUM) != ChangedChecksum.ABSENT;
            for (int i = 0; checked && i < 6; i++) {
                Piece piece = chain.anyPiece(random);
                byte[] whole = Files.readAllBytes(piece.path());
                byte[] flipped = whole.clone();
                int at = random.nextInt(whole.length);
                // Every other flip hits a cache header, and so often an address.
                at = i % 2 == 0 ? at : at / 8192 * 8192 + random.nextInt(CacheHeader.SIZE);
                flipped[at] ^= (byte) (1 << random.nextInt(8));
                Files.write(piece.path(), flipped);
                chain.assertNeverWrong(chain.paths(), "a flip at " + at + " of " + piece);
                Files.write(piece.path(), whole);
            }
        });
    }

    @Test
    void aDamagedCopyGivesWayToAGoodOne() throws IOException {
        // In 3 the header and half of a tiny piece are lost, so that only its name shows it to be a copy.
        Seeds.each(2, List.of(3), folder, (seed, own) -> {
            Chain chain = Chain.write(seed, own, 2);
            if (chain.layout.get(Axis.CHECKSUM) == ChangedChecksum.ABSENT) {
                return;
            }
            Random random = new Random(seed);
            Path path = chain.anyPiece(random).path();
            byte[] bytes = Files.readAllBytes(path);
            int at = random.nextInt(bytes.length / 2048) * 2048;
            for (int i = at; i < Math.min(bytes.length, at + 6000); i++) {
                bytes[i] = (byte) random.nextInt();
            }
            Files.write(path, seed % 3 == 0 && at > 16_384 ? Arrays.copyOf(bytes, at) : bytes);
            Served.assertAll(Served.open(chain.paths()), chain.days.tuesday());
        });
    }
}
