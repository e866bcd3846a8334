package io.github.unrman.decoder.xml;

import static io.github.unrman.decoder.xml.BinaryXml.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.unrman.decoder.xml.XmlText.Place;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/**
 * Writes one document's events as text that parses back to the same events, or refuses them. The JDK's writers check
 * no names, and let parsers turn the line ends in values into blanks.
 */
final class XmlWriter {
    static final int MAX_DEPTH = 2000;

    private static final String MISPLACED = "is not a well-formed document";
    private static final int HELD_BYTES_PER_ATTRIBUTE = 128;

    /** How far the document has come. */
    private enum Stage {
        EMPTY,
        PROLOG,
        DOCTYPE,
        SUBSET,
        AFTER_DOCTYPE,
        ROOT
    }

    private record Named(String uri, String local, @Nullable String prefix, String value) {}

    private final XmlText out;
    private final Namespaces namespaces = new Namespaces();
    private final Deque<String> open = new ArrayDeque<>();
    private final List<Named> attributes = new ArrayList<>();
    private Stage stage = Stage.EMPTY;

    /** The element whose start tag is held back, since its prefix may be declared after its name. */
    private @Nullable Named pending;

    private long pendingBytes;

    XmlWriter(XmlText out) {
        this.out = out;
    }

    /** Whatever encoding the document had, its text is now UTF-8. */
    void prolog(boolean version11, boolean withEncoding, @Nullable Boolean standalone) {
        require(stage == Stage.EMPTY, MISPLACED);
        stage = Stage.PROLOG;
        out.markup("<?xml version=\"" + (version11 ? "1.1\"" : "1.0\"") + (withEncoding ? " encoding=\"UTF-8\"" : "")
                + (standalone == null ? "" : " standalone=\"" + (standalone ? "yes\"" : "no\"")) + "?>");
        if (version11) {
            out.useVersion11();
        }
    }

    /** Takes text from {@link Doctype}. */
    void declaration(String text, boolean startsDoctype) {
        require(startsDoctype ? stage.compareTo(Stage.DOCTYPE) < 0 : inDoctype(), MISPLACED);
        beginNode().markup(text);
        stage = startsDoctype ? Stage.DOCTYPE : stage;
    }

    void endDoctype() {
        require(inDoctype(), MISPLACED);
        out.markup(stage == Stage.SUBSET ? "]>" : ">");
        stage = Stage.AFTER_DOCTYPE;
    }

    void startElement(String uri, String local, @Nullable String prefix) {
        require(!inDoctype(), MISPLACED);
        beginNode();
        require(stage != Stage.ROOT || !open.isEmpty(), MISPLACED);
        require(open.size() < MAX_DEPTH, "is nested more than " + MAX_DEPTH + " deep");
        stage = Stage.ROOT;
        pending = new Named(uri, XmlNames.part(local), prefix, "");
        pendingBytes = 0;
    }

    void declare(String prefix, String uri) {
        hold(new Named("", prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix, null, uri));
        namespaces.declare(prefix, uri, open.size() + 1);
    }

    void attribute(String uri, String local, @Nullable String prefix, String value) {
        boolean isDefault = local.equals(XMLConstants.XMLNS_ATTRIBUTE);
        if (uri.equals(XMLConstants.XMLNS_ATTRIBUTE_NS_URI) || (isDefault && uri.isEmpty())) {
            declare(isDefault ? "" : local, value);
        } else {
            hold(new Named(uri, XmlNames.part(local), prefix, value));
        }
    }

    void endElement() {
        boolean empty = pending != null;
        writeStartTag("/>");
        require(!open.isEmpty(), MISPLACED);
        namespaces.leave(open.size());
        String name = open.pop();
        if (!empty) {
            out.markup("</").markup(name).markup(">");
        }
    }

    void text(ByteBuffer text) {
        if (text.hasRemaining()) {
            beginNode();
            require(!open.isEmpty() || UTF_8.decode(text.duplicate()).chars().allMatch(XmlWriter::isSpace), MISPLACED);
            out.put(text, open.isEmpty() ? Place.MARKUP : Place.CONTENT);
        }
    }

    /** What such a section cannot hold is written as text. */
    void cdata(ByteBuffer text) {
        require(pending != null || !open.isEmpty(), MISPLACED);
        String decoded = UTF_8.decode(text.duplicate()).toString();
        if (decoded.contains("]]>") || decoded.contains("\r")) {
            text(text);
        } else {
            beginNode().markup("<![CDATA[").put(text, Place.MARKUP);
            out.markup("]]>");
        }
    }

    void comment(String text) {
        require(!text.contains("--") && !text.endsWith("-"), "has a comment that XML does not allow");
        beginNode().markup("<!--").markup(text).markup("-->");
    }

    void processingInstruction(String target, String data) {
        require(!data.contains("?>") && !target.equalsIgnoreCase("xml"), "has a malformed processing instruction");
        beginNode().markup("<?" + XmlNames.whole(target) + (data.isEmpty() ? "" : " " + data) + "?>");
    }

    void finish() {
        require(stage == Stage.ROOT && pending == null && open.isEmpty(), MISPLACED);
    }

    private boolean inDoctype() {
        return stage == Stage.DOCTYPE || stage == Stage.SUBSET;
    }

    private XmlText beginNode() {
        writeStartTag(">");
        if (stage == Stage.DOCTYPE) {
            out.markup(" [");
        }
        stage = stage == Stage.EMPTY ? Stage.PROLOG : stage == Stage.DOCTYPE ? Stage.SUBSET : stage;
        return out;
    }

    private void hold(Named attribute) {
        require(pending != null, "has an attribute outside a start tag");
        pendingBytes += HELD_BYTES_PER_ATTRIBUTE + attribute.value().length();
        require(pendingBytes <= BinaryXml.MAX_HELD_BYTES, BinaryXml.TOO_LARGE);
        attributes.add(attribute);
    }

    private void writeStartTag(String end) {
        if (pending == null) {
            return;
        }
        String name = namespaces.qualify(pending.uri(), pending.local(), pending.prefix(), false);
        out.markup("<").markup(name);
        Set<List<String>> seen = new HashSet<>();
        for (Named each : attributes) {
            require(seen.add(List.of(each.uri(), each.local())), "has an attribute twice");
            out.markup(" ").markup(namespaces.qualify(each.uri(), each.local(), each.prefix(), true));
            out.markup("=\"").put(each.value(), Place.ATTRIBUTE).markup("\"");
        }
        out.markup(end);
        open.push(name);
        attributes.clear();
        pending = null;
    }

    private static boolean isSpace(int character) {
        return " \t\n\r".indexOf(character) >= 0;
    }
}
