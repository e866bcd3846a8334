package io.github.unrman.parquet;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Column types as Parquet declares them, each with the older converted type too where there is one. */
final class FileSchema {
    static final String LIST = "list";
    static final String ELEMENT = "element";
    private static final double BITS_PER_DIGIT = 3.321928094887362;

    private FileSchema() {}

    static List<SchemaElement> of(List<Column> columns, List<Integer> fieldIds) {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement("schema").setNum_children(columns.size()));
        for (Column column : columns) {
            declare(stored(column), elements);
        }
        int next = 0;
        for (SchemaElement element : elements.subList(1, elements.size())) {
            if (next < fieldIds.size() && element.repetition_type != FieldRepetitionType.REPEATED) {
                element.setField_id(fieldIds.get(next++));
            }
        }
        return elements;
    }

    private static void declare(Column column, List<SchemaElement> elements) {
        ColumnType type = column.type();
        if (type instanceof ColumnType.ListOf || type instanceof ColumnType.Array) {
            elements.add(group(column.name(), FieldRepetitionType.OPTIONAL)
                    .setLogicalType(LogicalType.LIST(new ListType()))
                    .setConverted_type(ConvertedType.LIST));
            elements.add(group(LIST, FieldRepetitionType.REPEATED));
        } else if (type instanceof ColumnType.Struct) {
            elements.add(group(column.name(), FieldRepetitionType.OPTIONAL)
                    .setNum_children(type.members().size()));
        } else {
            elements.add(leaf(column.name(), type).setRepetition_type(FieldRepetitionType.OPTIONAL));
        }
        if (type instanceof ColumnType.ListOf list) {
            elements.add(leaf(ELEMENT, list.element()).setRepetition_type(FieldRepetitionType.REQUIRED));
        }
        for (Column member : type.members()) {
            declare(member, elements);
        }
    }

    /** A geometry is declared as bytes, since readers that do not know Parquet's own type for it fail on the whole file. */
    static Column stored(Column column) {
        return column.type() instanceof ColumnType.Geometry
                ? new Column(column.name(), column.oracleType(), Simple.BYTE_ARRAY)
                : column;
    }

    static int leafCount(List<Column> columns) {
        int count = 0;
        for (Column column : columns) {
            count += column.leafCount();
        }
        return count;
    }

    /** The start of a chunk's metadata: its physical type and its path. */
    static ColumnMetaData chunkOf(Column column) {
        boolean list = column.type() instanceof ColumnType.ListOf;
        return new ColumnMetaData()
                .setType(physicalType(leafType(column.type())))
                .setPath_in_schema(list ? List.of(column.name(), LIST, ELEMENT) : List.of(column.name()));
    }

    static ColumnType leafType(ColumnType type) {
        return type instanceof ColumnType.ListOf list ? list.element() : type;
    }

    /** The fewest bytes that hold this many digits and a sign. */
    static int decimalWidth(int precision) {
        return (int) Math.ceil((precision * BITS_PER_DIGIT + 1) / Byte.SIZE);
    }

    private static Type physicalType(ColumnType type) {
        if (!(type instanceof Simple simple)) {
            return type instanceof ColumnType.Decimal ? Type.FIXED_LEN_BYTE_ARRAY : Type.INT64;
        }
        return switch (simple) {
            case INT8, UINT8 -> Type.INT32;
            case INT64 -> Type.INT64;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case BOOLEAN -> Type.BOOLEAN;
            case STRING, JSON, BYTE_ARRAY -> Type.BYTE_ARRAY;
        };
    }

    private static SchemaElement group(String name, FieldRepetitionType repetition) {
        return new SchemaElement(name).setRepetition_type(repetition).setNum_children(1);
    }

    private static SchemaElement leaf(String name, ColumnType type) {
        SchemaElement leaf = new SchemaElement(name).setType(physicalType(type));
        if (type instanceof ColumnType.Decimal decimal) {
            leaf.setLogicalType(LogicalType.DECIMAL(new DecimalType(decimal.scale(), decimal.precision())))
                    .setConverted_type(ConvertedType.DECIMAL)
                    .setType_length(decimalWidth(decimal.precision()))
                    .setPrecision(decimal.precision())
                    .setScale(decimal.scale());
        } else if (type instanceof ColumnType.Timestamp timestamp) {
            annotateTimestamp(leaf, timestamp);
        } else if (type == Simple.STRING) {
            leaf.setLogicalType(LogicalType.STRING(new StringType())).setConverted_type(ConvertedType.UTF8);
        } else if (type == Simple.JSON) {
            leaf.setLogicalType(LogicalType.JSON(new JsonType())).setConverted_type(ConvertedType.JSON);
        } else if (type == Simple.INT8 || type == Simple.UINT8) {
            boolean signed = type == Simple.INT8;
            leaf.setLogicalType(LogicalType.INTEGER(new IntType((byte) Byte.SIZE, signed)))
                    .setConverted_type(signed ? ConvertedType.INT_8 : ConvertedType.UINT_8);
        }
        return leaf;
    }

    private static void annotateTimestamp(SchemaElement leaf, ColumnType.Timestamp timestamp) {
        TimeUnit unit = switch (timestamp.unit()) {
            case MILLIS -> TimeUnit.MILLIS(new MilliSeconds());
            case MICROS -> TimeUnit.MICROS(new MicroSeconds());
            case NANOS -> TimeUnit.NANOS(new NanoSeconds());
        };
        leaf.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(timestamp.utc(), unit)));
        if (!unit.isSetNANOS()) {
            leaf.setConverted_type(
                    unit.isSetMILLIS() ? ConvertedType.TIMESTAMP_MILLIS : ConvertedType.TIMESTAMP_MICROS);
        }
    }
}
