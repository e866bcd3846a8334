package io.github.unrman.decoder.lob;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.Inode;
import io.github.unrman.block.lob.LobLocator;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** LOB values, and the stored bytes of compressed LOBs, that Oracle wrote. */
class RealSecureFilesTest {
    @Test
    void everyRealValueParses() throws IOException, NoSuchAlgorithmException {
        List<String> lines = Files.readAllLines(Corpus.path("format/vectors/lob-locators.tsv")).stream()
                .filter(line -> !line.startsWith("#"))
                .skip(1)
                .toList();
        assertThat(lines).hasSize(46);
        for (String line : lines) {
            String[] fields = line.split("\t", -1);
            byte[] value = HexFormat.of().parseHex(fields[1]);
            Inode inode = LobLocator.of(value, 0, value.length).inode();
            if (fields[2].equals("basicfile")) {
                assertThat(inode == null || inode instanceof Inode.InRow)
                        .as(fields[0])
                        .isTrue();
            } else if (fields[2].equals("length=0 extents=")) {
                assertThat(((Inode.InRow) inode).content().size()).isZero();
            } else {
                // What each extent expands to is not needed.
                assertThat(describe(inode)).as(fields[0]).isEqualTo(fields[2].replaceAll("(:\\d+):\\d+", "$1"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "100k,100000,2c8d0f1fad12ca4b440ed5d7a62a98112b66d61a6dd9233012ce62873b71e871",
        "100m,100000000,fc285d22b9e7b6141956d9f7e6ba1212acf1583b543b6e79b68ac90202598457"
    })
    void compressedLobsExpandToTheirDigests(String name, long length, String digest) throws NoSuchAlgorithmException {
        byte[] stored = Corpus.bytes("format/vectors/securefile-high-" + name + ".bin");

        assertThat(expandedDigest(Block.of(stored, true), length)).isEqualTo(digest);
    }

    private static String describe(Inode inode) throws NoSuchAlgorithmException {
        if (inode instanceof Inode.Compressed compressed) {
            String stored = "length=" + compressed.length() + " "
                    + describe(compressed.stored()).replace("length", "stored");
            return compressed.stored() instanceof Inode.InRow inRow
                    ? stored.replaceAll("sha256=.*", "sha256=" + expandedDigest(inRow.content(), compressed.length()))
                    : stored;
        }
        if (inode instanceof Inode.InRow inRow) {
            byte[] digest = MessageDigest.getInstance("SHA-256")
                    .digest(inRow.content().copy().data());
            return "length=" + inRow.content().size() + " in-row sha256="
                    + HexFormat.of().formatHex(digest);
        }
        if (inode instanceof Inode.HeaderBlock header) {
            return String.format(Locale.ROOT, "length=%d header-block=%08x", header.length(), header.rdba());
        }
        Inode.Extents extents = (Inode.Extents) inode;
        return "length=" + extents.length() + " extents="
                + extents.extents().stream()
                        .map(extent -> String.format(Locale.ROOT, "%08x:%d", extent.rdba(), extent.blocks()))
                        .collect(Collectors.joining(","));
    }

    private static String expandedDigest(Block stored, long length) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        InflatingOutput output = new InflatingOutput();
        output.start(length, digest::update);
        for (int at = 0; at < stored.size(); at += 101) {
            output.write(stored.data(), stored.offset() + at, Math.min(101, stored.size() - at));
        }
        output.finish();
        return HexFormat.of().formatHex(digest.digest());
    }
}
