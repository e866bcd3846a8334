package io.github.unrman.decoder.xml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded documents with all that XML has, and with lengths around the limits of the instructions. */
public final class Documents {
    private static final List<String> NAMES = List.of("a", "a", "a", "item", "é", "名前", "x-1.y", "n".repeat(300));
    private static final List<String> PREFIXES = List.of("", "p", "q", "ß");
    private static final List<String> URIS = List.of("urn:u", "urn:v", "urn:w?a&amp;b", "urn:" + "l".repeat(300));
    private static final List<String> PIECES = List.of(
            "x",
            "100",
            " ",
            "\n  ",
            "\t",
            "é",
            "😀",
            "&lt;b/>",
            "&amp;",
            "&quot;'",
            "]]&gt;",
            "&#13;",
            "&#10;",
            "\u0085\u2028");
    private static final List<Integer> LENGTHS = List.of(63, 64, 65, 255, 256, 16_383, 16_384, 65_536);

    private final Random random;
    private final StringBuilder out = new StringBuilder();

    private Documents(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    public static String of(long seed) {
        Documents document = new Documents(seed);
        document.out.append(document.any(List.of(
                "",
                "<?xml version='1.0'?>",
                "<?xml version='1.0' encoding='ISO-8859-1' standalone='yes'?><!--first--><?pi?>",
                "<!DOCTYPE a [<!ELEMENT a ANY><!ENTITY e 'a&#38;#60;\"'><!--c--><!NOTATION n SYSTEM 'urn:n'>]>")));
        document.element(0, Map.of("", ""));
        return document.out.append(document.any(List.of("", "<!--last-->"))).toString();
    }

    private void element(int depth, Map<String, String> outer) {
        Map<String, String> scope = new HashMap<>(outer);
        StringBuilder attributes = new StringBuilder();
        for (String prefix : PREFIXES) {
            if (random.nextInt(depth == 0 ? 3 : 12) == 0) {
                String uri = prefix.isEmpty() && random.nextInt(3) == 0 ? "" : any(URIS);
                scope.put(prefix, uri);
                attributes
                        .append(prefix.isEmpty() ? " xmlns" : " xmlns:" + prefix)
                        .append("='" + uri + "'");
            }
        }
        List<String> prefixes = new ArrayList<>(PREFIXES);
        prefixes.retainAll(scope.keySet());
        for (int i = random.nextInt(6) - 3; i >= 0; i--) {
            attributes.append(" " + qualified(any(prefixes), any(NAMES) + i) + "=\"" + text() + "\"");
        }
        attributes.append(random.nextInt(20) == 0 ? " xml:lang='en'" : "");
        String name = qualified(any(prefixes), any(NAMES));
        out.append("<" + name + attributes + ">");
        for (int i = depth == 0 ? 8 : random.nextInt(Math.max(1, 7 - depth)); i > 0; i--) {
            child(depth, scope);
        }
        out.append("</" + name + ">");
    }

    private void child(int depth, Map<String, String> scope) {
        switch (random.nextInt(12)) {
            case 0, 1 -> out.append(text());
            case 2 -> out.append("<!--<c>&" + padding() + "-->");
            case 3 -> out.append("<?target <d>&" + padding() + "?>");
            case 4 -> out.append("<![CDATA[<e>&amp;" + padding() + "]]>");
            case 5, 6 -> {
                for (int i = random.nextInt(5); i >= 0; i--) {
                    out.append("<item>" + text() + "</item>");
                }
            }
            case 7 ->
                out.append("<a/>" + any(List.of(" ", "\t", "\n")).repeat(any(List.of(1, 31, 33, 300, 8193))) + "<a/>");
            default -> element(depth + 1, scope);
        }
    }

    private String text() {
        StringBuilder text = new StringBuilder(padding());
        for (int i = text.isEmpty() ? random.nextInt(4) : 0; i > 0; i--) {
            text.append(any(PIECES));
        }
        return text.toString();
    }

    private String padding() {
        return random.nextInt(16) == 0 ? "z".repeat(any(LENGTHS)) : "";
    }

    private static String qualified(String prefix, String local) {
        return prefix.isEmpty() ? local : prefix + ":" + local;
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
