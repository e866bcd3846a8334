package io.github.unrman.decoder.xml;

import io.github.unrman.model.Reason;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a container's binary XML needs beside its own bytes.
 *
 * @param sets by their GUIDs in lower-case hex
 * @param usual for a document that names no set
 * @param scn names that were first used after it may be lacking
 * @param lack why there are no sets
 * @param parserJars of Oracle's decoder, unless it is on the class path
 */
public record Vocabulary(
        Map<String, TokenSet> sets,
        TokenSet usual,
        long scn,
        @Nullable Lack lack,
        List<URI> parserJars) implements Serializable {
    /** It refuses only the documents that have a name to look up. */
    public record Lack(Reason reason, String problem) implements Serializable {}

    public static Vocabulary of(Map<String, TokenSet> sets, long scn, List<URI> parserJars) {
        TokenSet usual = sets.size() == 1 ? sets.values().iterator().next() : TokenSet.agreed(sets.values());
        return new Vocabulary(sets, usual, scn, null, parserJars);
    }

    public static Vocabulary lacking(Reason reason, String problem, List<URI> parserJars) {
        return new Vocabulary(Map.of(), new TokenSet(Map.of(), Map.of()), 0, new Lack(reason, problem), parserJars);
    }
}
