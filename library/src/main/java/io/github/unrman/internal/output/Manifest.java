package io.github.unrman.internal.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.model.Column;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.ProgressListener;
import io.github.unrman.model.Source;
import io.github.unrman.rman.io.BytesStream;
import io.github.unrman.rman.io.SourceBytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/**
 * Ties outputs to their sources. Its fields, and the components of these records, are a documented format. It is
 * streamed, since it may describe millions of columns or LOBs.
 */
public record Manifest(Destination destination, int threads, ProgressListener progress) {
    /** It changes only when a field goes or changes its meaning. */
    static final int FORMAT = 1;

    /** A file and its digest. */
    public record Hashed(String file, long bytes, String sha256) {}

    /** An exported file. Its {@code scan} has the components of a {@link ScanOutcome}. */
    public record Output(String file, long bytes, String sha256, List<Column> columns, Object scan) {}

    /**
     * Hashes the sources and the LOBs, and writes the file.
     *
     * @param fields more fields, in their order
     * @param outputs each with the components of an {@link Output}
     * @param isOlder tells the LOBs that were in their folder before
     */
    public void write(
            String name,
            List<Source> sources,
            Map<String, Object> fields,
            Iterator<?> outputs,
            List<String> lobFolders,
            Predicate<String> isOlder) {
        progress.start("Hashing", sources.stream().mapToLong(Source::size).sum());
        Map<String, Object> head = new LinkedHashMap<>();
        head.put("format", FORMAT);
        head.put("version", Footer.VERSION);
        head.put("sources", OrderedWork.map(sources, threads, source -> hash(source, progress::advance)));
        head.putAll(fields);
        try (Destination.PendingFile file = destination.create(name)) {
            JsonGenerator out = new JsonFactory().createGenerator(file.stream()).useDefaultPrettyPrinter();
            out.writeStartObject();
            for (Map.Entry<String, Object> field : head.entrySet()) {
                out.writeFieldName(field.getKey());
                JsonWriters.COMPACT.write(field.getValue(), out);
            }
            out.writeArrayFieldStart("outputs");
            Consumer<Object> element = value -> FormatSink.write(name, () -> JsonWriters.COMPACT.write(value, out));
            outputs.forEachRemaining(element);
            out.writeEndArray();
            out.writeArrayFieldStart("lobs");
            lobFolders.forEach(folder -> OlderLobs.list(destination, folder, (path, lob) -> {
                if (!isOlder.test(lob)) {
                    element.accept(hash(destination, lob));
                }
            }));
            out.writeEndArray();
            out.writeEndObject();
            out.writeRaw('\n');
            out.flush();
            file.commit(name);
        } catch (IOException e) {
            throw FormatSink.cannotWrite(name, e);
        }
    }

    /**
     * Gives a field of a manifest as text, lists and maps: its value, or each element of it. Tells whether there is such a
     * field; other text has none.
     */
    public static boolean readField(Destination destination, String name, String field, Consumer<Object> values) {
        return parse(destination, name, in -> {
            in.nextToken();
            for (String next = in.nextFieldName(); next != null; next = in.nextFieldName()) {
                JsonToken first = in.nextToken();
                if (!next.equals(field)) {
                    in.skipChildren();
                    continue;
                }
                JsonToken end = first == JsonToken.START_ARRAY ? JsonToken.END_ARRAY : null;
                for (JsonToken token = end == null ? first : in.nextToken();
                        token != end;
                        token = end == null ? null : in.nextToken()) {
                    values.accept(token == JsonToken.START_OBJECT ? JSON.std.mapFrom(in) : in.getText());
                }
                return true;
            }
            return false;
        });
    }

    /** Writes a small file, and describes it as a manifest would list it. */
    public static Hashed writeText(Destination destination, String name, String text) {
        try (Destination.PendingFile file = destination.create(name)) {
            file.stream().write(text.getBytes(StandardCharsets.UTF_8));
            return new Hashed(name, file.commit(name), sha256(text));
        } catch (IOException e) {
            throw FormatSink.cannotWrite(name, e);
        }
    }

    /** Whether it is JSON to its end. */
    static boolean isWhole(Destination destination, String name) {
        return parse(
                destination,
                name,
                in -> in.nextToken() == JsonToken.START_OBJECT
                        && in.skipChildren().nextToken() == null);
    }

    private interface JsonTest {
        boolean passes(JsonParser in) throws IOException;
    }

    /** What is not JSON passes no test. */
    private static boolean parse(Destination destination, String name, JsonTest test) {
        return destination.read(name, source -> {
            try (JsonParser in = new JsonFactory().createParser(new BytesStream(new SourceBytes(source), 0))) {
                return test.passes(in);
            } catch (IOException notJson) {
                return false;
            }
        });
    }

    public static Hashed hash(Destination destination, String name) {
        return destination.read(name, source -> hash(source, bytes -> {}));
    }

    public static String sha256(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(StandardCharsets.UTF_8)));
    }

    static Hashed hash(Source source, LongConsumer progress) {
        MessageDigest digest = sha256();
        byte[] buffer = new byte[(int) Math.min(source.size(), 256 << 10)];
        for (long position = 0; position < source.size(); position += buffer.length) {
            int length = (int) Math.min(buffer.length, source.size() - position);
            source.read(position, buffer, 0, length);
            digest.update(buffer, 0, length);
            progress.accept(length);
        }
        return new Hashed(source.name(), source.size(), HexFormat.of().formatHex(digest.digest()));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
