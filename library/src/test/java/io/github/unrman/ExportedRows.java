package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.capture.Answer;
import io.github.unrman.testdata.capture.Kind;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a Parquet file with DuckDB, in the column order and Java values of a capture's answer. */
final class ExportedRows {
    private ExportedRows() {}

    static List<List<Object>> read(Path parquet, Answer answer) {
        Map<String, String> types = DuckDb.query("DESCRIBE FROM read_parquet($file)", parquet).stream()
                .collect(Collectors.toMap(column -> column.get(0), column -> column.get(1)));
        assertThat(types.keySet()).as("the exported columns").containsExactlyInAnyOrderElementsOf(answer.columns());
        List<Field> fields = IntStream.range(0, types.size())
                .mapToObj(index -> {
                    String name = answer.columns().get(index);
                    return new Field(
                            name, answer.kinds().get(index), types.get(name).endsWith("_NS"));
                })
                .toList();
        String select = fields.stream().map(Field::expression).collect(Collectors.joining(", "));
        return DuckDb.query("SELECT " + select + " FROM read_parquet($file)", parquet).stream()
                .map(row -> IntStream.range(0, fields.size())
                        .mapToObj(index -> row.get(index) == null
                                ? null
                                : fields.get(index).value(row.get(index)))
                        .toList())
                .toList();
    }

    private record Field(String name, Kind kind, boolean nanoseconds) {
        /** Times go as counts, since JDBC's own classes would move early dates to the Julian calendar. */
        String expression() {
            String quoted = '"' + name.replace("\"", "\"\"") + '"';
            return switch (kind) {
                case TIMESTAMP -> (nanoseconds ? "epoch_ns(" : "epoch_us(") + quoted + ")";
                case BINARY -> "lower(hex(" + quoted + "))";
                case VECTOR -> "array_to_string(" + quoted + "::DOUBLE[], ',')";
                case NUMBER -> quoted + "::VARCHAR";
                case JSON -> "to_json(" + quoted + ")::VARCHAR";
                default -> quoted;
            };
        }

        Object value(String text) {
            return switch (kind) {
                case NUMBER -> new BigDecimal(text).stripTrailingZeros();
                case MONTHS ->
                    BigDecimal.valueOf(Period.parse(text).toTotalMonths()).stripTrailingZeros();
                case SECONDS -> {
                    Duration length = Duration.parse(text);
                    yield BigDecimal.valueOf(length.getSeconds())
                            .add(BigDecimal.valueOf(length.getNano(), 9))
                            .stripTrailingZeros();
                }
                case FLOAT -> Float.valueOf(text);
                case DOUBLE -> Double.valueOf(text);
                case TIMESTAMP -> {
                    ChronoUnit unit = nanoseconds ? ChronoUnit.NANOS : ChronoUnit.MICROS;
                    yield LocalDateTime.ofInstant(Instant.EPOCH.plus(Long.parseLong(text), unit), ZoneOffset.UTC);
                }
                case BOOLEAN -> Boolean.valueOf(text);
                case TEXT, BINARY -> text;
                case JSON -> Kind.jsonTree(text);
                case VECTOR ->
                    Arrays.stream(text.split(",")).map(Double::valueOf).toList();
            };
        }
    }
}
