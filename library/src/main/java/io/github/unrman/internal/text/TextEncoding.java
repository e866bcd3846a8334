package io.github.unrman.internal.text;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;

/**
 * The character set of a text file.
 *
 * @param marked whether the file starts with a byte order mark
 */
record TextEncoding(Charset charset, boolean marked) {
    static final TextEncoding UTF_8 = new TextEncoding(StandardCharsets.UTF_8, false);

    static TextEncoding named(String name) {
        try {
            if (name.strip().matches("(?i)utf-?16|unicode")) {
                return new TextEncoding(StandardCharsets.UTF_16LE, true);
            }
            Charset charset = Charset.forName(name.strip());
            // Parts are encoded apart, so a set that starts each with a mark would scatter marks over the file.
            if (charset.canEncode() && "aa".getBytes(charset).length == 2 * "a".getBytes(charset).length) {
                return new TextEncoding(charset, false);
            }
        } catch (IllegalArgumentException unknown) {
            // Refused below.
        }
        throw Refusal.usage("'" + name + "' is no encoding that can be written, such as UTF-8, UTF-16 or windows-1252");
    }

    /** The first bytes of some UTF-8, in this encoding. */
    byte[] of(byte[] utf8, int length) {
        if (charset.equals(StandardCharsets.UTF_8)) {
            return Arrays.copyOf(utf8, length);
        }
        CharBuffer text = StandardCharsets.UTF_8.decode(ByteBuffer.wrap(utf8, 0, length));
        try {
            ByteBuffer encoded = charset.newEncoder().encode(text);
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException e) {
            int missing = Character.codePointAt(text, 0);
            throw Refusal.of(
                    Reason.BAD_VALUE,
                    charset + " has no " + Character.toString(missing)
                            + String.format(Locale.ROOT, " (U+%04X)", missing),
                    Remedy.use(Setting.ENCODING, "UTF-8", "to keep every character"));
        }
    }
}
