package io.github.unrman.testdata.value;

import java.util.HexFormat;

/** Bytes to put in a column as they are, whatever its type: for bad values, and for values from elsewhere. */
public final class Stored {
    private final byte[] bytes;

    private Stored(byte[] bytes) {
        this.bytes = bytes;
    }

    public static Stored bytes(byte[] bytes) {
        return new Stored(bytes.clone());
    }

    public static Stored hex(String hex) {
        return new Stored(HexFormat.of().parseHex(hex.replace(" ", "")));
    }

    public byte[] toBytes() {
        return bytes;
    }
}
