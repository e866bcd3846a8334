package io.github.unrman.rman.codec;

import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Deflate, bare or in zlib's wrapping, through the JDK. */
final class DeflateDecoder implements Decoder {
    private static final int DEFLATE_METHOD = 8;
    private static final int MAX_WINDOW_CODE = 7;
    private static final int PRESET_DICTIONARY = 0x20;

    private final Inflater inflater;
    private Input input = new Input();

    private DeflateDecoder(Inflater inflater) {
        this.inflater = inflater;
    }

    static DeflateDecoder zlib() {
        return new DeflateDecoder(new Inflater(false));
    }

    static DeflateDecoder raw() {
        return new DeflateDecoder(new Inflater(true));
    }

    /** The two header bytes of RFC 1950. */
    static boolean isZlibMagic(int head) {
        int header = head >>> 16;
        return ((header >>> 8) & 0xF) == DEFLATE_METHOD
                && header >>> 12 <= MAX_WINDOW_CODE
                && (header & PRESET_DICTIONARY) == 0
                && header % 31 == 0;
    }

    @Override
    public void start(Input source) {
        input = source;
        inflater.reset();
    }

    @Override
    public int read(byte[] plain, int offset, int length) {
        while (!inflater.finished()) {
            int available = input.fill(1);
            inflater.setInput(input.window(), input.offset(), available);
            int count = inflate(plain, offset, length);
            input.advance(available - inflater.getRemaining());
            if (count > 0) {
                return count;
            }
            StreamGuard.check(!inflater.needsDictionary(), "the stream needs a preset dictionary");
            if (available == 0 && !inflater.finished()) {
                throw MalformedStream.truncation();
            }
        }
        return -1;
    }

    private int inflate(byte[] plain, int offset, int length) {
        try {
            return inflater.inflate(plain, offset, length);
        } catch (DataFormatException e) {
            throw new MalformedStream("bad deflate data: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        inflater.end();
    }
}
