package io.github.unrman.internal.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterModifier;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes records as JSON, under the names of their components. Types and times are text. */
public final class JsonWriters {
    /** On one line, unless the generator that it is given says otherwise. */
    public static final JSON COMPACT = builder(Object::toString)
            .disable(JSON.Feature.FLUSH_AFTER_WRITE_VALUE)
            .build();

    private JsonWriters() {}

    /** With some more classes that are written as text, and their spelling. */
    public static JSON.Builder builder(Function<Object, String> spelling, Class<?>... asText) {
        List<Class<?>> types =
                new ArrayList<>(List.of(OracleType.class, ColumnType.class, LocalDateTime.class, Refusal.class));
        types.addAll(List.of(asText));
        return JSON.builder()
                .enable(JSON.Feature.WRITE_NULL_PROPERTIES, JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
                .register(new JacksonJrExtension() {
                    @Override
                    protected void register(ExtensionContext context) {
                        AsText writer = new AsText(types, spelling);
                        context.insertProvider(new ReaderWriterProvider() {
                            @Override
                            public @Nullable ValueWriter findValueWriter(JSONWriter out, Class<?> type) {
                                return writer.ifItTakes(type);
                            }
                        });
                        // Jackson asks no provider about the types that it knows, such as Path.
                        context.insertModifier(new ReaderWriterModifier() {
                            @Override
                            public @Nullable ValueWriter overrideStandardValueWriter(
                                    JSONWriter out, Class<?> type, int kind) {
                                return writer.ifItTakes(type);
                            }
                        });
                    }
                });
    }

    public static String text(JSON writer, Object value) {
        try {
            return writer.asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record AsText(List<Class<?>> types, Function<Object, String> spelling) implements ValueWriter {
        @Nullable
        ValueWriter ifItTakes(Class<?> type) {
            return types.stream().anyMatch(text -> text.isAssignableFrom(type)) ? this : null;
        }

        @Override
        public void writeValue(JSONWriter context, JsonGenerator out, Object value) throws IOException {
            out.writeString(
                    value instanceof LocalDateTime time
                            ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                            : value instanceof Refusal refusal
                                    ? refusal.reason().name()
                                    : spelling.apply(value));
        }

        @Override
        public Class<?> valueType() {
            return Object.class;
        }
    }
}
