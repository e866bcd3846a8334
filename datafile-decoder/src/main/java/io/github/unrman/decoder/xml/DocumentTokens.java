package io.github.unrman.decoder.xml;

import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.xml.TokenSet.Name;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.HashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** The meaning of the ids in one document: what it defines itself, and otherwise what the token tables say. */
final class DocumentTokens {
    static final int MAX_DEFINED_CHARACTERS = 16 << 20;

    /** The tables have other text for two of these. */
    private static final Map<Long, String> FIXED =
            Map.of(1L, XMLConstants.XML_NS_URI, 2L, XMLConstants.XMLNS_ATTRIBUTE_NS_URI, 7L, "");

    private static final int CHARACTERS_PER_DEFINITION = 32;

    record Prefix(String text, long namespace) {}

    private final Vocabulary vocabulary;
    private final long moment;
    private final Map<Long, Name> names = new HashMap<>();
    private final Map<Long, String> namespaces = new HashMap<>();
    private final Map<Integer, Prefix> prefixes = new HashMap<>();
    private @Nullable TokenSet set;
    private int defined;

    DocumentTokens(Vocabulary vocabulary, long moment) {
        this.vocabulary = vocabulary;
        this.moment = moment;
        set = vocabulary.usual();
    }

    void useSet(String guid) {
        set = vocabulary.sets().get(guid);
    }

    void defineName(long id, Name name) {
        count(name.local());
        names.put(id, name);
    }

    void defineNamespace(long id, String uri) {
        count(uri);
        namespaces.put(id, uri);
    }

    /** An id may be given to another prefix later. */
    void definePrefix(int id, Prefix prefix) {
        Prefix replaced = prefixes.put(id, prefix);
        defined -= replaced == null ? 0 : replaced.text().length() + CHARACTERS_PER_DEFINITION;
        count(prefix.text());
    }

    Name name(long id) {
        Name own = names.get(id);
        return found(own != null || set == null ? own : set.names().get(id));
    }

    String namespace(long id) {
        String own = FIXED.getOrDefault(id, namespaces.get(id));
        return found(own != null || set == null ? own : set.namespaces().get(id));
    }

    Prefix prefix(int id) {
        Prefix prefix = prefixes.get(id);
        if (prefix == null) {
            throw BinaryXml.fault("uses a prefix that it does not define");
        }
        return prefix;
    }

    private void count(String text) {
        defined += text.length() + CHARACTERS_PER_DEFINITION;
        BinaryXml.require(
                defined <= MAX_DEFINED_CHARACTERS, "defines over " + (MAX_DEFINED_CHARACTERS >> 20) + " MB of names");
    }

    private <T> T found(@Nullable T token) {
        if (token != null) {
            return token;
        }
        Vocabulary.Lack lack = vocabulary.lack();
        if (lack != null) {
            throw Refusal.of(
                    lack.reason(),
                    "the names of its binary XML are in XDB's token tables, which cannot be read: " + lack.problem(),
                    Remedy.use(Setting.EXCLUDE, "for the other columns"));
        } else if (set == null) {
            throw BinaryXml.fault("names a token set that XDB$TTSET does not list");
        } else if (vocabulary.scn() < moment) {
            throw new LostRow("its binary XML has a name that XDB's token tables lacked when they were copied", true);
        }
        throw BinaryXml.fault("has a name that XDB's token tables lack, or disagree on");
    }
}
