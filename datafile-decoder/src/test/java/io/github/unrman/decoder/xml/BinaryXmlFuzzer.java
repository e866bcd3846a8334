package io.github.unrman.decoder.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.unrman.block.lob.UnreadableLob;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * For Jazzer: any stream of version 1 gives a bad value or well-formed XML. The first byte chooses a document that Oracle's
 * encoder wrote, and each four after it make an edit; or it says that the rest is the stream.
 */
public final class BinaryXmlFuzzer {
    private static final List<byte[]> VALID = LongStream.range(0, 200)
            .mapToObj(Documents::of)
            .filter(document -> document.length() < 3000)
            .map(document -> Judges.encode(document, true))
            .toList();

    private static final Vocabulary TOKENS = Vocabulary.of(
            Map.of(
                    "",
                    new TokenSet(
                            Map.of(
                                    0L, new TokenSet.Name(7, "a", false),
                                    1L, new TokenSet.Name(7, "b", true),
                                    2L, new TokenSet.Name(0, "c", false),
                                    3L, new TokenSet.Name(2, "p", true)),
                            Map.of(0L, "urn:u"))),
            0,
            List.of());

    private BinaryXmlFuzzer() {}

    /** Jazzer calls it first, so that setting up does not count as a slow input. */
    public static void fuzzerInitialize() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length > 0) {
            isRead(input);
        }
    }

    static boolean isRead(byte[] input) {
        byte[] stream = input[0] < 0 ? Arrays.copyOf(input, Math.max(2, input.length)) : edited(input);
        stream[0] = (byte) 0x9F;
        stream[1] = 1;
        byte[] text;
        try {
            text = Judges.read(stream, TOKENS, 7);
        } catch (UnreadableLob e) {
            return false;
        }
        String document = new String(text, UTF_8);
        // A later step checks the UTF-8. A DTD's grammar is not checked, and the JDK has an older edition's names.
        if (Arrays.equals(text, document.getBytes(UTF_8)) && !document.contains("<!DOCTYPE")) {
            Judges.events(withOlderNames(document));
        }
        return true;
    }

    /** Other letters become ASCII, each in its own way, and letters stay letters. */
    private static String withOlderNames(String document) {
        StringBuilder older = new StringBuilder();
        document.codePoints()
                .forEach(c ->
                        older.append(c < 0xB7 || c == 0xFFFE || c == 0xFFFF ? Character.toString(c) : "u" + c + "_"));
        return older.toString();
    }

    private static byte[] edited(byte[] input) {
        byte[] stream = VALID.get(input[0] % VALID.size()).clone();
        for (int i = 1; i + 3 < input.length; i += 4) {
            int at = ((input[i] & 0xFF) << 8 | (input[i + 1] & 0xFF)) % stream.length;
            if (input[i + 2] < 0) {
                stream = Arrays.copyOf(stream, stream.length + 1);
                System.arraycopy(stream, at, stream, at + 1, stream.length - at - 1);
            }
            stream[at] = input[i + 3];
        }
        return stream;
    }
}
