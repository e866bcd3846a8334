package io.github.unrman.internal.text;

import static io.github.unrman.model.ByteWords.ONES;
import static io.github.unrman.model.ByteWords.TOP_BITS;

import io.github.unrman.model.ByteWords;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** UTF-8 that grows at its end. Values are copied by whole words, so spare bytes must follow them, as in a vector. */
public final class TextBuffer {

    private byte[] data = new byte[64];
    private int end;

    static TextBuffer of(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        TextBuffer buffer = new TextBuffer();
        System.arraycopy(bytes, 0, buffer.room(bytes.length), 0, bytes.length);
        buffer.end = bytes.length;
        return buffer;
    }

    public byte[] data() {
        return data;
    }

    public int end() {
        return end;
    }

    public void moveTo(int position) {
        end = position;
    }

    @Override
    public String toString() {
        return new String(data, 0, end, StandardCharsets.UTF_8);
    }

    /** The bytes, with room for this many after the end, and a spare word after those. */
    byte[] room(int bytes) {
        if (bytes > data.length - Long.BYTES - end) {
            grow(bytes);
        }
        return data;
    }

    /** Apart, so that its callers stay short enough to be inlined. */
    private void grow(int bytes) {
        data = Arrays.copyOf(data, Math.max(end + bytes + Long.BYTES, data.length + data.length / 2));
    }

    void put(int oneByte) {
        room(1)[end++] = (byte) oneByte;
    }

    void putAscii(String text) {
        byte[] out = room(text.length());
        for (int i = 0; i < text.length(); i++) {
            out[end + i] = (byte) text.charAt(i);
        }
        end += text.length();
    }

    void put(TextBuffer text) {
        put(text.data, 0, text.end);
    }

    void put(byte[] text, int from, int to) {
        end = copy(text, from, to, room(to - from), end);
    }

    /** Copies into bytes that {@link #room} gave, and tells where the copy ends. */
    static int copy(byte[] text, int from, int to, byte[] out, int at) {
        if (to - from <= Long.BYTES) {
            ByteWords.put(out, at, ByteWords.get(text, from));
        } else {
            System.arraycopy(text, from, out, at, to - from);
        }
        return at + to - from;
    }

    /** Adds up to eight bytes, the first of them lowest. */
    void putWord(long word, int bytes) {
        ByteWords.put(room(bytes), end, word);
        end += bytes;
    }

    /** Adds the text unless it holds a control character, a double quote or this other ASCII character. */
    boolean putIfPlain(byte[] text, int from, int to, char special) {
        byte[] out = room(to - from);
        int at = end;
        for (int i = from; i < to; i += Long.BYTES, at += Long.BYTES) {
            long word = ByteWords.get(text, i);
            ByteWords.put(out, at, word);
            if (hasSpecial(word, to - i, special)) {
                return false;
            }
        }
        end += to - from;
        return true;
    }

    /** Whether the first bytes hold none of those characters. */
    static boolean isPlain(byte[] text, int length, char special) {
        for (int i = 0; i < length; i += Long.BYTES) {
            if (hasSpecial(ByteWords.get(text, i), length - i, special)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasSpecial(long word, int bytes, char special) {
        // A subtraction sets the top bit of the first such byte, and of no ASCII byte before it.
        long found = ((word - ' ' * ONES) | ((word ^ ('"' * ONES)) - ONES) | ((word ^ (special * ONES)) - ONES))
                & ~word
                & TOP_BITS;
        return found != 0 && Long.numberOfTrailingZeros(found) / Byte.SIZE < bytes;
    }
}
