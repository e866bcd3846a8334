package io.github.unrman.decoder.xml;

import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.xml.sax.ContentHandler;
import org.xml.sax.DTDHandler;
import org.xml.sax.EntityResolver;
import org.xml.sax.ErrorHandler;
import org.xml.sax.ext.DeclHandler;
import org.xml.sax.ext.LexicalHandler;

/** Calls the public API of Oracle's xmlparserv2, which the user supplies, for version 2. Too little of that is known. */
record OracleDecoder(Class<?> factory, Class<?> processor, Class<?> stream, Class<?> decoder) {
    private static final String PACKAGE = "oracle.xml.binxml.BinXML";
    private static final byte END = (byte) 0xA0;
    private static final byte LONG_WHITE_SPACE = (byte) 0xEC;
    private static final Remedy SUPPLY =
            Remedy.use(Setting.XML_PARSER, "to name Oracle's xmlparserv2.jar, and again for its ojdbc17.jar");

    /** So that all threads and tables share the classes. */
    private static final Map<List<URI>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    static OracleDecoder in(List<URI> jars) {
        return from(LOADERS.computeIfAbsent(jars, OracleDecoder::loaderOf));
    }

    static OracleDecoder from(ClassLoader loader) {
        try {
            // The decoder needs it only for some values, and every table should fail or none.
            loader.loadClass("oracle.sql.NUMBER");
            return new OracleDecoder(
                    loader.loadClass(PACKAGE + "ProcessorFactory"),
                    loader.loadClass(PACKAGE + "Processor"),
                    loader.loadClass(PACKAGE + "Stream"),
                    loader.loadClass(PACKAGE + "Decoder"));
        } catch (ClassNotFoundException e) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "it is binary XML of version 2, which only Oracle's own decoder can read",
                    SUPPLY,
                    Remedy.use(Setting.EXCLUDE, "for the other columns"));
        } catch (LinkageError e) {
            throw unusable(e);
        }
    }

    void decode(byte[] document, XmlWriter out) {
        BinaryXml.require(document[document.length - 1] == END, "is cut short");
        BinaryXml.require(
                !hasLongWhiteSpace(document), "has a run of white space that Oracle's decoder would leave out");
        SaxEvents events = new SaxEvents(out);
        try {
            // With no metadata provider, and a resolver that refuses, it has nowhere to fetch from.
            Object engine = factory.getMethod("createProcessor").invoke(null);
            processor.getMethod("setEntityResolver", EntityResolver.class).invoke(engine, events);
            Object input = processor
                    .getMethod("createBinXMLStream", InputStream.class)
                    .invoke(engine, new ByteArrayInputStream(document));
            Object reader = stream.getMethod("getDecoder").invoke(input);
            decoder.getMethod("setLexicalHandler", LexicalHandler.class).invoke(reader, events);
            decoder.getMethod("setDeclHandler", DeclHandler.class).invoke(reader, events);
            decoder.getMethod("setDTDHandler", DTDHandler.class).invoke(reader, events);
            decoder.getMethod("decode", ContentHandler.class, ErrorHandler.class)
                    .invoke(reader, events, events);
        } catch (InvocationTargetException e) {
            throw explain(e);
        } catch (ReflectiveOperationException e) {
            throw unusable(e);
        }
        out.finish();
    }

    /** The instruction with a 64-bit count, whose top 3 bits give the character. No UTF-8 text has these bytes. */
    private static boolean hasLongWhiteSpace(byte[] document) {
        ByteBuffer bytes = ByteBuffer.wrap(document);
        boolean found = false;
        for (int at = 0; !found && at + Long.BYTES < document.length; at++) {
            found = document[at] == LONG_WHITE_SPACE && bytes.getInt(at + 1) << 3 == 0;
        }
        return found;
    }

    /** Its own messages may quote the document. */
    private static RuntimeException explain(InvocationTargetException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnreadableLob || cause instanceof Refusal) {
                return (RuntimeException) cause;
            } else if (cause instanceof LinkageError) {
                return unusable(cause);
            }
        }
        return BinaryXml.fault("is rejected by Oracle's decoder");
    }

    private static Refusal unusable(Throwable cause) {
        return Refusal.of(Reason.LIBRARY_UNAVAILABLE, "cannot load Oracle's XML decoder: " + cause, SUPPLY)
                .causedBy(cause);
    }

    private static ClassLoader loaderOf(List<URI> jars) {
        URL[] places = new URL[jars.size()];
        try {
            for (int i = 0; i < places.length; i++) {
                places[i] = jars.get(i).toURL();
            }
        } catch (MalformedURLException e) {
            throw unusable(e);
        }
        return new URLClassLoader(places, OracleDecoder.class.getClassLoader());
    }
}
