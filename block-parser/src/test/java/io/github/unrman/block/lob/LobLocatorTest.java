package io.github.unrman.block.lob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.space.Extent;
import io.github.unrman.testdata.Corpus;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Published locators. */
class LobLocatorTest {
    private static final String SECURE_FILE = "00700001010c008000010000000100000008a487";
    private static final String BASIC_FILE = "00540001010c0000000100000001000001b46982";

    @Test
    void aClobInItsRow() {
        LobLocator locator = locator(fragment(0));

        assertThat(locator.isText() && locator.isUtf16() && !locator.isLittleEndian())
                .isTrue();
        assertThat(new String(locator.contentInRow().copy().data(), StandardCharsets.UTF_16BE))
                .isEqualTo("开发一组开发二组");
    }

    @Test
    void aBlobInChunks() {
        Inode.Chunks inode = (Inode.Chunks) locator(fragment(1)).inode();

        assertThat(List.of(inode.fullPages(), (long) inode.remainder(), inode.pages(), inode.version()))
                .containsExactly(0x36L, 0x1AD8L, 0x37L, 2L);
        assertThat(inode.addresses().size()).isEqualTo(12 * 4);
        assertThat(inode.addresses().i32(44)).isEqualTo(0x01000345);
    }

    @Test
    void aClobWhoseInodeIsInTheIndex() {
        LobLocator locator = locator(fragment(2));
        Inode.Chunks inode = BasicFileInode.readFromIndex(locator(fragment(3)).bytes());

        assertThat(locator.inode()).isNull();
        assertThat(locator.id()).hasToString("0000000100000000768f");
        assertThat(inode.remainder()).isEqualTo(2 * "HELLO".length());
        assertThat(inode.addresses().i32(0)).isEqualTo(0x02C00056);
    }

    @Test
    void aSecureFileInExtentsOfBothWidths() {
        assertThat(locator(SECURE_FILE + "001a 4090 0014 2200 300000 01 01 0001000090 02 2001000100 0180")
                        .inode())
                .isEqualTo(
                        new Inode.Extents(0x300000, List.of(new Extent(0x01000090, 2), new Extent(0x01000100, 0x180))));
    }

    @ParameterizedTest
    @CsvSource({
        SECURE_FILE + "000b 4898 0005 0000 01 01 41,encrypted or deduplicated",
        SECURE_FILE + "000b 4890 0005 0000 09 01 41,stated length",
        SECURE_FILE + "000f 4090 0009 4000 09 01 0100009000,header block",
        SECURE_FILE + "000d 4090 0007 2000 09 01 000001,cut short",
        SECURE_FILE + "0011 4090 000b 2000 09 01 00 800100009001,extent flags",
        SECURE_FILE + "00,cut short",
        BASIC_FILE + "0010 0700 00000000 0000 000000000001,inode flags",
        BASIC_FILE + "0011 0900 00000000 0002 000000000001 41,stated length",
        BASIC_FILE + "0020 0900 00000000 0001 000000000001 41,stated size"
    })
    void otherLayoutsAreRefusedByName(String hex, String name) {
        assertThatThrownBy(() -> locator(hex).inode())
                .isInstanceOf(UnreadableLob.class)
                .hasMessageContaining(name);
    }

    private static String fragment(int index) {
        return new String(Corpus.bytes("format/hexdumps/fragments-lob.txt"), StandardCharsets.UTF_8)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList()
                .get(index);
    }

    private static LobLocator locator(String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
        return LobLocator.of(bytes, 0, bytes.length);
    }
}
