package io.github.unrman;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes this API's records as JSON, under the names of their components. Types and times are text. */
public final class Json {
    private static final JSON WRITER = JSON.builder()
            .enable(JSON.Feature.PRETTY_PRINT_OUTPUT, JSON.Feature.WRITE_NULL_PROPERTIES)
            .enable(JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
            .register(new JacksonJrExtension() {
                @Override
                protected void register(ExtensionContext context) {
                    context.insertProvider(new AsText());
                }
            })
            .build();

    private Json() {}

    /** The text of a record, list or map. */
    public static String of(Object value) {
        try {
            return WRITER.asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class AsText extends ReaderWriterProvider implements ValueWriter {
        @Override
        public @Nullable ValueWriter findValueWriter(JSONWriter context, Class<?> type) {
            return Stream.of(OracleType.class, ColumnType.class, LocalDateTime.class, Path.class)
                            .anyMatch(text -> text.isAssignableFrom(type))
                    ? this
                    : null;
        }

        @Override
        public void writeValue(JSONWriter context, JsonGenerator out, Object value) throws IOException {
            out.writeString(
                    value instanceof LocalDateTime time
                            ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                            : value.toString());
        }

        @Override
        public Class<?> valueType() {
            return Object.class;
        }
    }
}
