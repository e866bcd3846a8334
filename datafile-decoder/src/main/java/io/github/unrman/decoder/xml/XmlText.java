package io.github.unrman.decoder.xml;

import static io.github.unrman.decoder.xml.BinaryXml.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The bytes of a document's text: escapes them, and holds them to the limit of expansion. Reused. */
final class XmlText {
    static final int FREE_BYTES = 1 << 20;
    static final int MAX_EXPANSION = 256;

    /** Where a piece of text stands. */
    enum Place {
        MARKUP,
        CONTENT,
        ATTRIBUTE
    }

    private final byte[] buffer = new byte[8192];
    private BinaryXml.Output output = (data, offset, length) -> {};
    private int size;
    private long allowed;
    private boolean version11;

    void start(BinaryXml.Output next) {
        output = next;
        size = 0;
        allowed = FREE_BYTES;
        version11 = false;
    }

    void allowFor(int storedBytes) {
        allowed += (long) MAX_EXPANSION * storedBytes;
    }

    void useVersion11() {
        version11 = true;
    }

    XmlText markup(String text) {
        return put(text, Place.MARKUP);
    }

    XmlText put(String text, Place place) {
        put(ByteBuffer.wrap(text.getBytes(UTF_8)), place);
        return this;
    }

    void put(ByteBuffer text, Place place) {
        int start = text.arrayOffset() + text.position();
        byte[] data = text.array();
        int end = start + text.remaining();
        for (int at = start; at < end; at++) {
            int unit = data[at] & 0xFF;
            if (unit > '>' && unit < 0x7F) {
                add(unit);
                continue;
            }
            int character = unit < 0x80 ? unit : unusualCharacter(data, at, end);
            String reference = character < 0 ? null : reference(character, place);
            if (reference == null) {
                add(unit);
            } else {
                reference.chars().forEach(this::add);
                at += character < 0x80 ? 0 : character < 0x800 ? 1 : 2;
            }
        }
    }

    void flush() {
        allowed -= size;
        require(allowed >= 0, "expands more than " + MAX_EXPANSION + " times");
        output.write(buffer, 0, size);
        size = 0;
    }

    private void add(int unit) {
        if (size == buffer.length) {
            flush();
        }
        buffer[size++] = (byte) unit;
    }

    /** The character that starts here, if it is near one that XML treats specially; otherwise -1. */
    private static int unusualCharacter(byte[] data, int at, int end) {
        int first = data[at] & 0xFF;
        if (first == 0xC2 && at + 1 < end && data[at + 1] < (byte) 0xC0) {
            return data[at + 1] & 0xFF;
        } else if ((first == 0xE2 || first == 0xEF) && at + 2 < end) {
            return new String(data, at, 3, UTF_8).charAt(0);
        }
        return -1;
    }

    /** Null if a parser gives the character back as it stands. */
    private @Nullable String reference(int character, Place place) {
        boolean space = character == '\t' || character == '\n' || character == '\r';
        boolean control = character < ' ' && !space;
        boolean restricted = control || (version11 && ((character >= 0x7F && character < 0xA0) || character == 0x2028));
        require(
                character > 0 && character < 0xFFFE && !(restricted && (!version11 || place == Place.MARKUP)),
                "has a character that XML does not allow");
        if (place == Place.MARKUP) {
            return null;
        }
        return switch (character) {
            case '&' -> "&amp;";
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '"' -> place == Place.ATTRIBUTE ? "&quot;" : null;
            default ->
                restricted || character == '\r' || (space && place == Place.ATTRIBUTE) ? "&#" + character + ";" : null;
        };
    }
}
