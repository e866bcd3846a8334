package io.github.unrman.parquet;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Reads files with parquet-java, into the values of {@link Table}. */
final class ParquetJava {
    private ParquetJava() {}

    static ParquetMetadata footer(Path file) throws IOException {
        try (ParquetFileReader reader = open(file, FilterCompat.NOOP)) {
            return reader.getFooter();
        }
    }

    static List<List<Object>> read(Path file) throws IOException {
        return read(file, FilterCompat.NOOP);
    }

    /** The columns, with every row of the row groups that the filter does not rule out. */
    static List<List<Object>> read(Path file, FilterCompat.Filter filter) throws IOException {
        try (ParquetFileReader reader = open(file, filter)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            List<List<Object>> columns = new ArrayList<>();
            schema.getFields().forEach(field -> columns.add(new ArrayList<>()));
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                for (long row = 0; row < pages.getRowCount(); row++) {
                    Group record = records.read();
                    for (int field = 0; field < columns.size(); field++) {
                        columns.get(field).add(value(record, field));
                    }
                }
            }
            return columns;
        }
    }

    private static ParquetFileReader open(Path file, FilterCompat.Filter filter) throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder().withRecordFilter(filter).build());
    }

    private static Object value(Group record, int field) {
        if (record.getFieldRepetitionCount(field) == 0) {
            return null;
        }
        Type type = record.getType().getType(field);
        if (!type.isPrimitive()) {
            Group list = record.getGroup(field, 0);
            List<Object> elements = new ArrayList<>();
            for (int i = 0; i < list.getFieldRepetitionCount(0); i++) {
                elements.add(value(list.getGroup(0, i), 0));
            }
            return elements;
        }
        return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> record.getBoolean(field, 0) ? 1L : 0L;
            case INT32 -> (long) record.getInteger(field, 0);
            case INT64 -> record.getLong(field, 0);
            case FLOAT -> (long) Float.floatToRawIntBits(record.getFloat(field, 0));
            case DOUBLE -> Double.doubleToRawLongBits(record.getDouble(field, 0));
            case BINARY, INT96 -> record.getBinary(field, 0);
            case FIXED_LEN_BYTE_ARRAY ->
                new BigInteger(record.getBinary(field, 0).getBytes());
        };
    }
}
