package io.github.unrman.decoder.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import oracle.xml.binxml.BinXMLEncoder;
import oracle.xml.binxml.BinXMLException;
import oracle.xml.binxml.BinXMLProcessorFactory;
import oracle.xml.parser.v2.SAXParser;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Oracle's encoder and the JDK's parser, with the reader between them. */
public final class Judges {
    static final Vocabulary NO_TOKENS = Vocabulary.of(Map.of(), 0, List.of());

    private static final String LEXICAL = "http://xml.org/sax/properties/lexical-handler";
    private static final String DECLARATIONS = "http://xml.org/sax/properties/declaration-handler";

    /** Text holds no zero bytes, so a definition can be found without parsing what is around it. */
    private static final Pattern DEFINITION = Pattern.compile(
            "(?s)(?:\\xB4(.)|\\xB5(..))([\\x00\\x01])\\x00\\x00(..)\\x00\\x00(..)|(?:\\xAE(.)|\\xAF(..))\\x00\\x00(..)(?=urn:|http:)");

    private Judges() {}

    public static byte[] encode(String document, boolean withDefinitions) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            BinXMLEncoder encoder = BinXMLProcessorFactory.createProcessor()
                    .createBinXMLStream(bytes)
                    .getEncoder();
            encoder.setProperty(BinXMLEncoder.ENC_INLINE_TOKEN_DEFS, withDefinitions);
            SAXParser parser = new SAXParser();
            parser.setPreserveWhitespace(true);
            parser.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
            parser.setContentHandler(encoder.getContentHandler());
            parser.setDTDHandler(encoder.getDTDHandler());
            parser.setProperty(LEXICAL, encoder.getLexicalHandler());
            parser.setProperty(DECLARATIONS, encoder.getDeclHandler());
            parser.parse(new InputSource(new StringReader(document)));
            return bytes.toByteArray();
        } catch (BinXMLException | SAXException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The encoder gives a document the same ids with definitions as without. */
    public static TokenSet definedIn(byte[] stream) {
        TokenSet set = new TokenSet(new HashMap<>(), new HashMap<>());
        for (Matcher found = DEFINITION.matcher(new String(stream, ISO_8859_1)); found.find(); ) {
            if (found.group(3) == null) {
                set.namespaces()
                        .put(number(found, 8, 8), new String(stream, found.end(), (int) number(found, 6, 7), UTF_8));
            } else {
                String local = new String(stream, found.end(), (int) number(found, 1, 2), UTF_8);
                set.names()
                        .put(
                                number(found, 4, 4),
                                new TokenSet.Name(number(found, 5, 5), local, number(found, 3, 3) == 1));
            }
        }
        return set;
    }

    /** Gives the reader so many bytes at a time. */
    static byte[] read(byte[] stream, Vocabulary vocabulary, int step) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        BinaryXml reader = new BinaryXml(vocabulary, 0);
        reader.start(text::write);
        for (int at = 0; at < stream.length; at += step) {
            reader.write(stream, at, Math.min(step, stream.length - at));
        }
        reader.finish();
        return text.toByteArray();
    }

    /** All that the JDK's parser finds in a document. It reads nothing beside it. */
    public static String events(String document) {
        try {
            Events events = new Events();
            XMLReader parser =
                    SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
            parser.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
            parser.setContentHandler(events);
            parser.setErrorHandler(events);
            parser.setDTDHandler(events);
            parser.setProperty(LEXICAL, events);
            parser.setProperty(DECLARATIONS, events);
            parser.parse(new InputSource(new StringReader(document)));
            return events.log.toString();
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long number(Matcher found, int group, int otherwise) {
        return found.group(found.group(group) == null ? otherwise : group)
                .chars()
                .reduce(0, (a, b) -> a << 8 | b);
    }

    private static final class Events extends DefaultHandler2 {
        final StringBuilder log = new StringBuilder();

        private void note(Object... parts) {
            for (Object part : parts) {
                log.append('‹').append(part).append('›');
            }
        }

        @Override
        public void startPrefixMapping(String prefix, String uri) {
            note("xmlns", prefix, uri);
        }

        @Override
        public void startElement(String uri, String local, String name, Attributes attributes) {
            note("start", uri, name);
            for (int i = 0; i < attributes.getLength(); i++) {
                note(attributes.getURI(i), attributes.getQName(i), attributes.getValue(i));
            }
        }

        @Override
        public void endElement(String uri, String local, String name) {
            note("end");
        }

        @Override
        public void characters(char[] text, int start, int length) {
            log.append(text, start, length);
        }

        @Override
        public void startCDATA() {
            note("CDATA");
        }

        @Override
        public void comment(char[] text, int start, int length) {
            note("comment", new String(text, start, length));
        }

        @Override
        public void processingInstruction(String target, String data) {
            note("instruction", target, data);
        }

        @Override
        public void startDTD(String name, String publicId, String systemId) {
            note("DOCTYPE", name, publicId, systemId);
        }

        @Override
        public void elementDecl(String name, String model) {
            note("ELEMENT", name, model);
        }

        @Override
        public void attributeDecl(String element, String name, String type, String mode, String value) {
            note("ATTLIST", element, name, type, mode, value);
        }

        @Override
        public void internalEntityDecl(String name, String value) {
            note("ENTITY", name, value);
        }

        @Override
        public void externalEntityDecl(String name, String publicId, String systemId) {
            note("ENTITY", name, publicId, systemId);
        }

        @Override
        public void unparsedEntityDecl(String name, String publicId, String systemId, String notation) {
            note("ENTITY", name, publicId, systemId, notation);
        }

        @Override
        public void notationDecl(String name, String publicId, String systemId) {
            note("NOTATION", name, publicId, systemId);
        }
    }
}
