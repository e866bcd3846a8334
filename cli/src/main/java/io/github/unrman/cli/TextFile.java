package io.github.unrman.cli;

import io.github.unrman.model.Refusal;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** A small file of the user's, in UTF-8. */
final class TextFile {
    private static final int MAX_BYTES = 1 << 20;

    private TextFile() {}

    /** The label is how the user named it. */
    static String read(String file, String label) {
        try (InputStream in = new FileInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw Refusal.usage(label + " is larger than 1 MiB");
            }
            // Windows' editors start a file with a byte order mark.
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString()
                    .replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw Refusal.usage(label + " is not in UTF-8; save it so");
        } catch (IOException e) {
            throw Refusal.usage("cannot read " + label + ": " + e.getMessage());
        }
    }
}
