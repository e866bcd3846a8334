package io.github.unrman.rman.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MalformedStreamTest {
    /** Two tables, one selector. */
    private static final String COUNTS = "010" + bits(1, 15) + "0";

    /** Every code has 9 bits, so a symbol's code is its number. */
    private static final String TABLES = (bits(9, 5) + "0".repeat(258)).repeat(2);

    private static final int END = 257;

    /** The plain bytes 1, 0 sort to 1, 0: rank 1 twice. */
    private static final String SOUND_BLOCK = COUNTS + TABLES + symbols(2, 2, END);

    private static final int SOUND_EDGES = 0x00010100;

    static List<Arguments> kgcDefects() {
        return List.of(
                arguments("the table count is out of range", kgc(0, "001")),
                arguments("the table count is out of range", kgc(0, "111")),
                arguments("a selector names no table", kgc(0, "010" + bits(1, 15) + "110")),
                arguments("a code length is out of range", kgc(0, COUNTS + bits(0, 5))),
                arguments("a code length is out of range", kgc(0, COUNTS + bits(20, 5) + "10")),
                arguments("a table has more codes than fit", kgc(0, COUNTS + bits(8, 5) + "0".repeat(258))),
                arguments("no such Huffman code", kgc(0, COUNTS + TABLES + symbols(258))),
                arguments("the selectors end before", kgc(0, "010" + bits(0, 15) + TABLES)),
                arguments(
                        "the selectors end before",
                        kgc(0, COUNTS + TABLES + symbols(2).repeat(50))),
                arguments("a block is empty", kgc(0, COUNTS + TABLES + symbols(END))),
                arguments(
                        "more than 4194304 bytes",
                        kgc(0, COUNTS + TABLES + symbols(1).repeat(40) + symbols(END))),
                arguments("are of no block", kgc(0x00010707, SOUND_BLOCK)),
                arguments("are of no block", kgc(0, COUNTS + TABLES + symbols(0, 2, END))),
                arguments("last bytes are not those in its header", kgc(0x07010100, SOUND_BLOCK)),
                arguments("no block marker", kgc(SOUND_EDGES, SOUND_BLOCK + "1")));
    }

    @Test
    void theBlockThatTheDefectsStartFromIsSound() {
        assertThat(Streams.decode(Codec.KGC, kgc(SOUND_EDGES, SOUND_BLOCK))).containsExactly(1, 0);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("kgcDefects")
    void refusesKgc(String defect, byte[] stream) {
        assertRefused(Codec.KGC, defect, stream);
    }

    static List<Arguments> otherDefects() {
        return List.of(
                arguments(Codec.BZIP2, "no bzip2 magic", flipped(Codec.BZIP2, 3, 0x40)),
                arguments(Codec.BZIP2, "no block marker", flipped(Codec.BZIP2, 9, 1)),
                arguments(Codec.BZIP2, "a block's CRC is wrong", flipped(Codec.BZIP2, 10, 1)),
                arguments(Codec.BZIP2, "randomised", flipped(Codec.BZIP2, 14, 0x80)),
                arguments(Codec.BZIP2, "origin is past its end", flipped(Codec.BZIP2, 14, 0x40)),
                arguments(Codec.BZIP2, "the stream's CRC is wrong", flipped(Codec.BZIP2, -2, 1)),
                arguments(Codec.BZIP2, "uses no byte value", hex("425a6839314159265359" + "00".repeat(20))),
                arguments(Codec.ZLIB, "incorrect data check", flipped(Codec.ZLIB, -1, 1)),
                arguments(Codec.ZLIB, "preset dictionary", hex("78200000000100")),
                arguments(Codec.DEFLATE, "invalid block type", hex("0700")),
                arguments(Codec.ZSTD, "no Zstandard magic", hex("502a4d1800000000")),
                arguments(Codec.ZSTD, "too much memory", hex("28b52ffd0090010000")),
                arguments(Codec.LZO, "starts before the chunk", hex("1261" + "4001" + "110000")),
                arguments(Codec.LZO, "a bad LZO end mark", hex("1261" + "120000")),
                arguments(Codec.LZO, "more than 16 MiB", hex("1261" + "20" + "00".repeat(70_000) + "010000110000")));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("otherDefects")
    void refusesOthers(Codec codec, String defect, byte[] stream) {
        assertRefused(codec, defect, stream);
    }

    private static void assertRefused(Codec codec, String defect, byte[] stream) {
        assertThatExceptionOfType(MalformedStream.class)
                .isThrownBy(() -> Streams.decode(codec, stream))
                .withMessageContaining(defect)
                .matches(failure -> !failure.truncated());
    }

    private static byte[] kgc(int edges, String block) {
        String all = bits(0x4B47438001L, 40) + bits(0x484452, 24) + bits(edges, 32) + block + bits(0x454E44, 24);
        return new BigInteger(all, 2).shiftLeft(-all.length() & 7).toByteArray();
    }

    private static String symbols(int... symbols) {
        return Arrays.stream(symbols).mapToObj(symbol -> bits(symbol, 9)).reduce("", String::concat);
    }

    private static String bits(long value, int count) {
        return Long.toBinaryString((1L << count) | value).substring(1);
    }

    /** A sound stream with bits of one byte changed. A negative index counts from the end. */
    private static byte[] flipped(Codec codec, int index, int mask) {
        byte[] stream = Streams.encode(codec, Streams.mixed(1, 1000));
        stream[Math.floorMod(index, stream.length)] ^= (byte) mask;
        return stream;
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
