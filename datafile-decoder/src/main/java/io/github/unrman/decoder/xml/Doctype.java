package io.github.unrman.decoder.xml;

import static io.github.unrman.decoder.xml.BinaryXml.require;

import java.util.regex.Pattern;

/**
 * The text of a DTD's declarations; an absent field is empty. Nothing that they name is read or expanded: the stored
 * document already has its entities' text and its attributes' defaults.
 */
final class Doctype {
    static final String MALFORMED = "has a malformed DTD";

    private static final Pattern NO_MARKUP = Pattern.compile("[^<>&%\"'\\[\\]]++");

    private Doctype() {}

    /** Without its closing bracket. */
    static String start(String name, String publicId, String systemId) {
        return "<!DOCTYPE " + XmlNames.whole(name) + external(publicId, systemId);
    }

    static String element(String name, String model) {
        return "<!ELEMENT " + XmlNames.whole(name) + " " + words(model) + ">";
    }

    /** The rule is the type, the mode, and any default between quotes, unescaped. */
    static String attribute(String element, String name, String rule) {
        int quote = rule.indexOf('"');
        require(quote < 0 || (rule.endsWith("\"") && quote < rule.length() - 1), MALFORMED);
        String text = quote < 0
                ? words(rule)
                : words(rule.substring(0, quote)) + literal(rule.substring(quote + 1, rule.length() - 1));
        return "<!ATTLIST " + XmlNames.whole(element) + " " + XmlNames.whole(name) + " " + text + ">";
    }

    /** A parameter entity's name starts with a per cent sign. */
    static String entity(String name, String value, String publicId, String systemId, String notation) {
        return "<!ENTITY " + (name.startsWith("%") ? "% " + XmlNames.whole(name.substring(1)) : XmlNames.whole(name))
                + (publicId.isEmpty() && systemId.isEmpty() ? " " + literal(value) : external(publicId, systemId))
                + (notation.isEmpty() ? "" : " NDATA " + XmlNames.whole(notation)) + ">";
    }

    static String notation(String name, String publicId, String systemId) {
        return "<!NOTATION " + XmlNames.whole(name)
                + (systemId.isEmpty() ? " PUBLIC " + quoted(publicId) : external(publicId, systemId)) + ">";
    }

    private static String external(String publicId, String systemId) {
        if (publicId.isEmpty()) {
            return systemId.isEmpty() ? "" : " SYSTEM " + quoted(systemId);
        }
        return " PUBLIC " + quoted(publicId) + " " + quoted(systemId);
    }

    /** An identifier has no escapes. */
    private static String quoted(String id) {
        String quote = id.contains("\"") ? "'" : "\"";
        require(!id.contains(quote), MALFORMED);
        return quote + id + quote;
    }

    private static String literal(String value) {
        StringBuilder text = new StringBuilder("\"");
        value.chars()
                .forEach(c -> text.append("&%\"<\t\n\r".indexOf(c) < 0 ? String.valueOf((char) c) : "&#" + c + ";"));
        return text.append('"').toString();
    }

    private static String words(String text) {
        require(NO_MARKUP.matcher(text).matches(), MALFORMED);
        return text;
    }
}
