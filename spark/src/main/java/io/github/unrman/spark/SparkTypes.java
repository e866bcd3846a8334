package io.github.unrman.spark;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The types that Spark gives the same columns when it reads them from our Parquet files. */
final class SparkTypes {
    private SparkTypes() {}

    static StructType schema(List<Column> columns) {
        return DataTypes.createStructType(columns.stream()
                .map(column -> DataTypes.createStructField(column.name(), of(column.type()), true))
                .toList());
    }

    static DataType of(ColumnType type) {
        if (type instanceof ColumnType.Decimal decimal) {
            return DataTypes.createDecimalType(decimal.precision(), decimal.scale());
        }
        if (type instanceof ColumnType.Timestamp timestamp) {
            return timestamp.utc() ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
        }
        if (type instanceof ColumnType.ListOf list) {
            return DataTypes.createArrayType(of(list.element()));
        }
        if (type instanceof ColumnType.Array array) {
            return DataTypes.createArrayType(of(array.element().type()));
        }
        if (type instanceof ColumnType.Struct struct) {
            return schema(struct.members());
        }
        if (type instanceof ColumnType.Geometry) {
            return DataTypes.BinaryType;
        }
        return switch ((ColumnType.Simple) type) {
            case INT8 -> DataTypes.ByteType;
            case UINT8 -> DataTypes.ShortType;
            case INT64 -> DataTypes.LongType;
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case BOOLEAN -> DataTypes.BooleanType;
            case STRING, JSON -> DataTypes.StringType;
            case BYTE_ARRAY -> DataTypes.BinaryType;
        };
    }
}
