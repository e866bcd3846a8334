package io.github.unrman.testdata.value;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Writes elements, attributes and text as binary XML of version 1, with scattered ids as a database has them. Oracle's own
 * encoder judges the reader in the decoder's tests only, since its jar takes the place of the JDK's XML parsers.
 */
public final class BinaryXmlEncoder extends DefaultHandler {
    /** Gives out the ids. */
    public interface Ids {
        long namespace(String uri);

        long name(String uri, String local, boolean attribute);
    }

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final List<Integer> undeclared = new ArrayList<>();
    private final Ids ids;
    private int prefixes;

    private BinaryXmlEncoder(Ids ids) {
        this.ids = ids;
    }

    public static byte[] encode(String document, Ids ids, byte @Nullable [] guid) {
        BinaryXmlEncoder encoder = new BinaryXmlEncoder(ids);
        encoder.put(guid == null ? 0x9F0143 : 0x9F0147, 3).out.writeBytes(guid == null ? new byte[0] : guid);
        encoder.put(0x9E000000L, 4);
        try {
            SAXParserFactory.newDefaultNSInstance()
                    .newSAXParser()
                    .parse(new InputSource(new StringReader(document)), encoder);
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new IllegalArgumentException("not a document", e);
        }
        return encoder.put(0xA0, 1).out.toByteArray();
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) {
        byte[] text = prefix.getBytes(StandardCharsets.UTF_8);
        undeclared.add(++prefixes);
        put(0xB2, 1)
                .put(text.length, 1)
                .put(ids.namespace(uri), 4)
                .put(prefixes, 2)
                .out
                .writeBytes(text);
    }

    @Override
    public void startElement(String uri, String local, String name, Attributes attributes) {
        open(ids.name(uri, local, false));
        undeclared.forEach(prefix -> put(0xDD, 1).put(prefix, 2));
        undeclared.clear();
        for (int i = 0; i < attributes.getLength(); i++) {
            open(ids.name(attributes.getURI(i), attributes.getLocalName(i), true));
            value(attributes.getValue(i));
            put(0xD9, 1);
        }
    }

    @Override
    public void characters(char[] text, int start, int length) {
        value(new String(text, start, length));
    }

    @Override
    public void endElement(String uri, String local, String name) {
        put(0xD9, 1);
    }

    private void open(long id) {
        put(id > 0xFFFF ? 0xC9 : 0xC8, 1).put(id, id > 0xFFFF ? 4 : 2);
    }

    private void value(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= 64) {
            put(bytes.length == 0 ? 0x8F : bytes.length - 1, 1);
        } else {
            put(0x8B, 1).put(bytes.length, 8);
        }
        out.writeBytes(bytes);
    }

    private BinaryXmlEncoder put(long number, int bytes) {
        for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
            out.write((int) (number >>> shift));
        }
        return this;
    }
}
