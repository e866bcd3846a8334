package io.github.unrman.decoder.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import java.io.IOException;
import java.util.Arrays;

/** For Jazzer: any bytes give a bad value or well-formed JSON. */
public final class OsonFuzzer {
    private static final Column COLUMN = Decoded.column("JSON");
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(2000)
                    .maxNameLength(1 << 20)
                    .build())
            .build();

    private OsonFuzzer() {}

    public static void fuzzerTestOneInput(byte[] image) throws IOException {
        BytesVector text = (BytesVector) ColumnVector.of(COLUMN.type(), 1);
        ValueDecoders.of(COLUMN, Decoded.context(COLUMN.oracleType()))
                .decode(
                        Arrays.copyOf(image, image.length + ValueDecoder.SLACK),
                        new long[] {Span.of(0, image.length)},
                        1,
                        text);
        try (JsonParser parser = JSON.createParser(text.data(), 0, text.offsets()[1])) {
            int values = 0;
            for (; parser.nextToken() != null; values++) {
                parser.skipChildren();
            }
            if (values + text.nullCount() != 1) {
                throw new AssertionError(values + " values");
            }
        }
    }
}
