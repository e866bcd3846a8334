package io.github.unrman.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.UserType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.Parts;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Structs and arrays within each other, over several pages and row groups, as other projects read them. */
class NestedTest {
    private static final int BATCH_ROWS = 500;
    private static final Column NUMBER = column("N", Simple.INT64);
    private static final Column POINT =
            column("POINT", new ColumnType.Struct(List.of(NUMBER, column("T", Simple.STRING))));
    private static final Column GRID = array("GRID", array("", NUMBER));
    private static final Column COLUMN = column(
            "C",
            new ColumnType.Struct(List.of(
                    NUMBER, POINT, array("ITEMS", column("", new ColumnType.Struct(List.of(POINT, GRID)))))));
    private static final List<String> ROWS = new ArrayList<>();

    private static Path file;

    private static Column column(String name, ColumnType type) {
        return new Column(name, OracleType.of(Kind.OBJECT), type);
    }

    private static Column array(String name, Column element) {
        return column(name, new ColumnType.Array(element.named(UserType.ELEMENT)));
    }

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        file = folder.resolve("nested.parquet");
        SplittableRandom random = new SplittableRandom(1);
        List<Column> columns = List.of(COLUMN);
        ColumnBatch batch = new ColumnBatch(columns, BATCH_ROWS);
        try (OutputStream out = Files.newOutputStream(file);
                RowGroupEncoder encoder = new RowGroupEncoder(columns, PageCodec.ZSTD)) {
            ParquetOutput output = new ParquetOutput(out, columns);
            for (int batches : new int[] {24, 1}) {
                for (int i = 0; i < batches; i++) {
                    batch.start(BATCH_ROWS);
                    for (int row = 0; row < BATCH_ROWS; row++) {
                        ByteArrayOutputStream packed = new ByteArrayOutputStream();
                        ROWS.add(String.valueOf(value(COLUMN, false, random, new DataOutputStream(packed))));
                        ((BytesVector) batch.vector(0)).set(row, packed.toByteArray(), 0, packed.size());
                        if (ROWS.get(ROWS.size() - 1).equals("null")) {
                            batch.vector(0).setNull(row);
                        }
                    }
                    encoder.add(batch);
                }
                output.append(encoder.finish());
            }
            output.finish("test", Map.of());
        }
    }

    private static Object value(Column column, boolean withinNull, SplittableRandom random, DataOutputStream out)
            throws IOException {
        boolean absent = withinNull || random.nextInt(8) == 0;
        boolean struct = column.type() instanceof ColumnType.Struct;
        if (absent && !struct) {
            out.writeInt(Parts.NULL);
            return null;
        } else if (!column.isNested()) {
            long number = random.nextLong();
            byte[] bytes = column.type() == Simple.INT64
                    ? ByteBuffer.allocate(8).putLong(number).array()
                    : ("" + number).getBytes(StandardCharsets.UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
            return number;
        }
        int count = struct ? column.type().members().size() : random.nextInt(5);
        out.writeInt(absent ? Parts.NULL : struct ? 0 : count);
        List<Object> members = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            members.add(value(column.type().members().get(struct ? i : 0), absent, random, out));
        }
        return absent ? null : members;
    }

    private static Object read(Group parent, int field, Column column) {
        if (parent.getFieldRepetitionCount(field) == 0) {
            return null;
        } else if (!column.isNested()) {
            return parent.getValueToString(field, 0);
        }
        Group group = parent.getGroup(field, 0);
        List<Column> members = column.type().members();
        return column.type() instanceof ColumnType.Struct
                ? IntStream.range(0, members.size())
                        .mapToObj(i -> read(group, i, members.get(i)))
                        .toList()
                : IntStream.range(0, group.getFieldRepetitionCount(0))
                        .mapToObj(i -> read(group.getGroup(0, i), 0, members.get(0)))
                        .toList();
    }

    @Test
    void parquetJavaReadsThem() throws IOException {
        List<String> rows = new ArrayList<>();
        try (ParquetFileReader reader = ParquetFileReader.open(
                new LocalInputFile(file), ParquetReadOptions.builder().build())) {
            MessageType schema = reader.getFileMetaData().getSchema();
            assertThat(reader.getRowGroups()
                            .get(0)
                            .getColumns()
                            .get(5)
                            .getEncodingStats()
                            .getNumDataPagesEncodedAs(Encoding.PLAIN))
                    .isGreaterThan(1);
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                for (long row = 0; row < pages.getRowCount(); row++) {
                    rows.add(String.valueOf(read(records.read(), 0, COLUMN)));
                }
            }
        }
        assertThat(rows).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pyarrow", "polars"})
    void pythonReadsThem(String reader) throws IOException, InterruptedException {
        String python = System.getenv("UNRMAN_TEST_PYTHON");
        assumeTrue(python != null, "UNRMAN_TEST_PYTHON names no Python");
        String script = System.getProperty("unrman.root") + "/parquet-mapper/src/test/resources/read_nested.py";
        Process process = new ProcessBuilder(python, script, reader, file.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(process.inputReader(StandardCharsets.UTF_8).lines().toList()).isEqualTo(ROWS);
        assertThat(process.waitFor()).isZero();
    }
}
