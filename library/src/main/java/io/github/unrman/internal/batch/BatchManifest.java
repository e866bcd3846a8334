package io.github.unrman.internal.batch;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.BatchResult;
import io.github.unrman.internal.files.AtomicFile;
import io.github.unrman.internal.files.IoFailure;
import io.github.unrman.internal.files.Outputs;
import io.github.unrman.internal.output.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link Manifest} with a batch's own fields. It is streamed, since it may describe millions of columns. */
public record BatchManifest(Path file) {
    static final JSON WRITER = JSON.builder()
            .enable(JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
            .disable(JSON.Feature.FLUSH_AFTER_WRITE_VALUE)
            .build();

    /** The outputs are the journal's. */
    public void write(Manifest sources, String fingerprint, BatchResult result, Journal journal, Outputs outputs) {
        try (AtomicFile output = outputs.create(file)) {
            JsonGenerator out =
                    new JsonFactory().createGenerator(output.stream()).useDefaultPrettyPrinter();
            out.writeStartObject();
            field(out, "format", sources.format());
            field(out, "version", sources.version());
            field(out, "fingerprint", fingerprint);
            field(out, "sources", sources.sources());
            field(out, "refused", result.refused());
            field(out, "withheld", result.withheld());
            out.writeArrayFieldStart("outputs");
            journal.writeOutputs(out);
            out.writeEndArray();
            out.writeEndObject();
            out.writeRaw('\n');
            out.flush();
            output.commit();
        } catch (IOException e) {
            throw IoFailure.writing(file, e);
        }
    }

    /** The fingerprint of the batch that wrote it, or empty if none did. */
    public String fingerprint() {
        try (JsonParser in = new JsonFactory().createParser(file.toFile())) {
            return skipTo(in, "fingerprint") ? in.getText() : "";
        } catch (JacksonException notOurs) {
            return "";
        } catch (IOException e) {
            throw IoFailure.reading(file, e);
        }
    }

    /** Gives a journal the tables of the run that wrote it. */
    public void copyTo(Journal journal) {
        try (JsonParser in = new JsonFactory().createParser(file.toFile())) {
            List<Object> table = new ArrayList<>();
            boolean found = skipTo(in, "outputs");
            while (found && in.nextToken() == JsonToken.START_OBJECT) {
                Object output = JSON.std.anyFrom(in);
                if (!table.isEmpty() && !WrittenTable.origin(output).equals(WrittenTable.origin(table.get(0)))) {
                    journal.adopt(table);
                    table.clear();
                }
                table.add(output);
            }
            journal.adopt(table);
        } catch (IOException e) {
            throw IoFailure.reading(file, e);
        }
    }

    private static void field(JsonGenerator out, String name, Object value) throws IOException {
        out.writeFieldName(name);
        WRITER.write(value, out);
    }

    private static boolean skipTo(JsonParser in, String name) throws IOException {
        in.nextToken();
        for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
            in.nextToken();
            if (field.equals(name)) {
                return true;
            }
            in.skipChildren();
        }
        return false;
    }
}
