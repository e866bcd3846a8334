package io.github.unrman.decoder.xml;

import static io.github.unrman.decoder.xml.BinaryXml.require;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** The prefixes in scope. A name is written only with one that gives it the namespace that it is stored with. */
final class Namespaces {
    static final int MAX_IN_SCOPE = 2000;

    private record Binding(
            String prefix, String uri, int depth, @Nullable Binding hidden) {}

    private final List<Binding> declared = new ArrayList<>();
    private final Map<String, Binding> current = new HashMap<>();

    Namespaces() {
        add("", "", 0);
        add(XMLConstants.XML_NS_PREFIX, XMLConstants.XML_NS_URI, 0);
    }

    void declare(String prefix, String uri, int depth) {
        Binding known = current.get(prefix);
        require(
                (known == null || known.depth() < depth)
                        && (prefix.isEmpty() || !uri.isEmpty())
                        && prefix.equals(XMLConstants.XML_NS_PREFIX) == uri.equals(XMLConstants.XML_NS_URI)
                        && !prefix.equals(XMLConstants.XMLNS_ATTRIBUTE)
                        && !uri.equals(XMLConstants.XMLNS_ATTRIBUTE_NS_URI),
                "declares a prefix in a way that XML does not allow");
        require(declared.size() - 2 < MAX_IN_SCOPE, "has over " + MAX_IN_SCOPE + " prefixes in scope");
        add(prefix.isEmpty() ? prefix : XmlNames.part(prefix), uri, depth);
    }

    /** Ends the declarations of the element at this depth. */
    void leave(int depth) {
        while (declared.get(declared.size() - 1).depth() == depth) {
            Binding ended = declared.remove(declared.size() - 1);
            current.compute(ended.prefix(), (prefix, same) -> ended.hidden());
        }
    }

    /** With no stored prefix, it takes the innermost one of its namespace. */
    String qualify(String uri, String local, @Nullable String stored, boolean attribute) {
        if (attribute && uri.isEmpty()) {
            return local;
        }
        String prefix = stored;
        for (int i = declared.size() - 1; i >= 0 && !fits(prefix, uri, attribute); i--) {
            prefix = stored == null ? declared.get(i).prefix() : stored;
        }
        if (prefix == null || !fits(prefix, uri, attribute)) {
            throw BinaryXml.fault("has a name whose namespace is not declared");
        }
        return prefix.isEmpty() ? local : prefix + ":" + local;
    }

    private boolean fits(@Nullable String prefix, String uri, boolean attribute) {
        Binding binding = prefix == null || (attribute && prefix.isEmpty()) ? null : current.get(prefix);
        return binding != null && binding.uri().equals(uri);
    }

    private void add(String prefix, String uri, int depth) {
        Binding binding = new Binding(prefix, uri, depth, current.get(prefix));
        declared.add(binding);
        current.put(prefix, binding);
    }
}
