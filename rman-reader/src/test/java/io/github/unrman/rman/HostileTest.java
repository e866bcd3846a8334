package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.envelope.BlockRestorer;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Bomb;
import io.github.unrman.testdata.backup.HeaderPlace;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.Oddity;
import io.github.unrman.testdata.backup.codec.Codec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pieces that cannot be read end in a quick refusal, and a probe of them gives nothing away. */
class HostileTest {
    @TempDir
    Path folder;

    @Test
    void layoutsOutsideTheFamilyPointToProbe() throws IOException {
        // Under 27, each carrier's header looks like the start of a long LZO chunk. 41's trailer looks like a lane.
        Seeds.each(4, List.of(27, 41), folder, (seed, own) -> {
            Oddity oddity = Seeds.pick(seed, Oddity.UNKNOWN_CODEC, Oddity.GAPS_BETWEEN_BLOCKS, Oddity.ENCRYPTED);
            Layout layout = Layout.any(seed)
                    .with(Axis.ODDITY, oddity)
                    .with(Axis.PLAIN_BLOCKS, 0)
                    .with(Axis.CODEC, oddity == Oddity.GAPS_BETWEEN_BLOCKS ? Codec.NONE : Codec.ZLIB);
            List<Path> paths = Backup.of(layout)
                    .datafiles(LayoutsTest.realFiles())
                    .writeTo(own)
                    .paths();
            Refusal refusal = catchThrowableOfType(Refusal.class, () -> Served.open(paths));
            assertThat(refusal)
                    .hasMessageContaining("probe")
                    .hasMessageContaining(oddity == Oddity.ENCRYPTED ? "encrypted" : "");
            assertThat(refusal.kind()).isEqualTo(Refusal.Kind.INPUT);
        });
    }

    @Test
    void streamsThatExpandWithoutEndAreRefusedEarly() throws IOException {
        Seeds.each(3, folder, (seed, own) -> {
            Codec codec = List.of(Codec.ZLIB, Codec.ZSTD, Codec.LZO, Codec.KGC, Codec.BZIP2, Codec.RAW_DEFLATE)
                    .get((int) (seed + seed / 6) % 6);
            Layout layout = Layout.any(seed).with(Axis.CODEC, codec).with(Axis.HEADER_PLACE, HeaderPlace.LAST);
            Path bomb = Seeds.pick(seed, Bomb.values())
                    .write(layout, Days.get().monday().get(1), 4 << 20, own);
            assertThatThrownBy(() -> Served.open(List.of(bomb)))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("expands");
        });
    }

    @Test
    void damageWithRepairedChecksumsNeverCrashes() throws IOException {
        Seeds.each(3, folder, (seed, own) -> {
            List<Path> paths = Backup.of(Layout.uncompressed(seed).with(Axis.TRAILING_BLOCKS, 0))
                    .datafiles(LayoutsTest.realFiles())
                    .writeTo(own)
                    .paths();
            Random random = new Random(seed);
            for (Path path : paths) {
                byte[] bytes = Files.readAllBytes(path);
                for (int at = 0; at < bytes.length; at += 8192) {
                    boolean header = bytes[at] == BlockType.FILE_HEADER || bytes[at] == BlockType.PIECE_HEADER;
                    for (int i = header ? 6 : random.nextInt(20) / 19; i > 0; i--) {
                        bytes[at + random.nextInt(header ? 120 : 48) / (header ? 1 : 2) * (header ? 1 : 2)] =
                                (byte) random.nextInt();
                        BlockRestorer.seal(new Block(bytes, at, 8192, false));
                    }
                }
                Files.write(path, bytes);
            }
            Backups backups = new Backups(FileSource.all(paths), 2);
            try {
                assertThat(backups.inventory()).isNotNull();
                assertThat(backups.open(new Selection(null, null, null, null, true))
                                .verify(bytes -> {}, null)
                                .soundBlocks())
                        .isLessThan(400);
            } catch (Refusal refusal) {
                assertThat(refusal.kind()).isNotEqualTo(Refusal.Kind.ENVIRONMENT);
            }
        });
    }

    @Test
    void aProbeShowsTheEnvelopeButNoNameRowOrKey() throws IOException {
        Seeds.each(4, folder, (seed, own) -> {
            Layout layout = Layout.any(seed)
                    .with(Axis.ENVELOPE_TAILS, true)
                    .with(Axis.BLOCK_ZERO, false)
                    .with(Axis.ODDITY, seed % 4 == 3 ? Oddity.ENCRYPTED : Oddity.NONE);
            Path piece = Days.get()
                    .backup(0, layout)
                    .tag("PAYROLL")
                    .writeTo(own)
                    .paths()
                    .get(0);
            byte[] bytes = Files.readAllBytes(piece);
            byte[] key = new byte[32];
            new Random(seed).nextBytes(key);
            System.arraycopy(key, 0, bytes, 7000, key.length);
            System.arraycopy("HR".getBytes(StandardCharsets.US_ASCII), 0, bytes, 7100, 2);
            Block header = new Block(bytes, 0, 8192, false);
            BlockRestorer.seal(header);
            String text = String.join("\n", Probe.of(new FileSource(Files.write(piece, bytes)), 2));
            assertThat(text)
                    .contains("type 0x13", "type 0x14", "entropy")
                    .doesNotContain(piece.getFileName().toString());
            assertThat(text)
                    .containsPattern("Hypotheses\n  (?!none)")
                    .containsPattern("header +7100 \\+2 +\\(not shown\\)");
            for (String secret : List.of("DAYS", "PAYROLL", "TWO_FILES", "row 7919")) {
                assertThat(text)
                        .doesNotContain(
                                secret, HexFormat.of().formatHex(secret.getBytes(StandardCharsets.US_ASCII), 0, 3));
            }
            assertThat(text)
                    .doesNotContain(
                            String.valueOf(header.u32(28)), HexFormat.of().formatHex(bytes, 28, 32));
            for (int at = 0; at < key.length - 2; at++) {
                assertThat(text).doesNotContain(HexFormat.of().formatHex(key, at, at + 3));
            }
        });
    }
}
