package io.github.unrman.decoder.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** Passes the events of Oracle's decoder to the writer. It gives namespace declarations as attributes. */
final class SaxEvents extends DefaultHandler2 {
    private final XmlWriter out;
    private boolean inCdata;

    SaxEvents(XmlWriter out) {
        this.out = out;
    }

    @Override
    public void startElement(@Nullable String uri, String local, String name, Attributes attributes) {
        out.startElement(orEmpty(uri), local, prefixOf(name));
        for (int i = 0; i < attributes.getLength(); i++) {
            String whole = attributes.getQName(i);
            out.attribute(
                    orEmpty(attributes.getURI(i)),
                    whole.substring(whole.indexOf(':') + 1),
                    prefixOf(whole),
                    orEmpty(attributes.getValue(i)));
        }
    }

    @Override
    public void endElement(String uri, String local, String name) {
        out.endElement();
    }

    @Override
    public void characters(char[] text, int start, int length) {
        if (inCdata) {
            out.cdata(UTF_8.encode(new String(text, start, length)));
        } else {
            out.text(UTF_8.encode(new String(text, start, length)));
        }
    }

    @Override
    public void ignorableWhitespace(char[] text, int start, int length) {
        characters(text, start, length);
    }

    @Override
    public void startCDATA() {
        inCdata = true;
    }

    @Override
    public void endCDATA() {
        inCdata = false;
    }

    @Override
    public void comment(char[] text, int start, int length) {
        out.comment(new String(text, start, length));
    }

    @Override
    public void processingInstruction(String target, @Nullable String data) {
        out.processingInstruction(target, orEmpty(data));
    }

    @Override
    public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
        out.declaration(Doctype.start(name, orEmpty(publicId), orEmpty(systemId)), true);
    }

    @Override
    public void endDTD() {
        out.endDoctype();
    }

    @Override
    public void elementDecl(String name, String model) {
        out.declaration(Doctype.element(name, model), false);
    }

    @Override
    public void attributeDecl(String element, String name, String type, @Nullable String mode, @Nullable String value) {
        String rule = type + (mode == null ? "" : " " + mode) + (value == null ? "" : " \"" + value + "\"");
        out.declaration(Doctype.attribute(element, name, rule), false);
    }

    @Override
    public void internalEntityDecl(String name, String value) {
        out.declaration(Doctype.entity(name, value, "", "", ""), false);
    }

    @Override
    public void externalEntityDecl(String name, @Nullable String publicId, @Nullable String systemId) {
        unparsedEntityDecl(name, publicId, systemId, "");
    }

    @Override
    public void unparsedEntityDecl(String name, @Nullable String publicId, @Nullable String systemId, String notation) {
        out.declaration(Doctype.entity(name, "", orEmpty(publicId), orEmpty(systemId), notation), false);
    }

    @Override
    public void notationDecl(String name, @Nullable String publicId, @Nullable String systemId) {
        out.declaration(Doctype.notation(name, orEmpty(publicId), orEmpty(systemId)), false);
    }

    @Override
    public void skippedEntity(String name) {
        throw BinaryXml.fault("refers to an entity outside itself");
    }

    /** The resolver of two arguments calls this one. */
    @Override
    public InputSource resolveEntity(
            @Nullable String name, @Nullable String publicId, @Nullable String base, @Nullable String systemId) {
        throw BinaryXml.fault("needs an entity or schema outside itself");
    }

    @Override
    public void error(SAXParseException e) throws SAXException {
        throw e;
    }

    private static String prefixOf(String name) {
        return name.substring(0, Math.max(0, name.indexOf(':')));
    }

    private static String orEmpty(@Nullable String text) {
        return Objects.requireNonNullElse(text, "");
    }
}
