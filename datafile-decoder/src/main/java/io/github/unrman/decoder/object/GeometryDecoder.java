package io.github.unrman.decoder.object;

import io.github.unrman.decoder.value.StoredValues;
import io.github.unrman.decoder.value.UnreadableValue;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.Parts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SDO_GEOMETRY as WKB. The column has one coordinate system, since WKB names none. */
public final class GeometryDecoder implements ValueDecoder {
    private static final int GTYPE = 0;
    private static final int SRID = 1;
    private static final int POINT = 2;
    private static final int ELEM_INFO = 3;
    private static final int ORDINATES = 4;

    private final Parts parts;
    private final int srid;
    private final Remedy asStruct;

    GeometryDecoder(Column column, int srid) {
        OracleType type = column.oracleType();
        parts = new Parts(new Column(column.name(), type, TypeMapping.nested(type, null)));
        this.srid = srid;
        asStruct = Remedy.use(Setting.COLUMN_TYPE, "NAME=struct", "to keep it as Oracle has it");
    }

    /** The struct that {@link #firstSrid} reads. Its SRID is text, whatever precision the dictionary gives that. */
    public static ColumnType withSridAsText(OracleType type) {
        List<Column> members = new ArrayList<>(TypeMapping.nested(type, null).members());
        Column srid = members.get(SRID);
        members.set(SRID, new Column(srid.name(), srid.oracleType(), ColumnType.Simple.STRING));
        return new ColumnType.Struct(members);
    }

    /** The coordinate system of the first geometry that has a kind, or null. */
    public static @Nullable Integer firstSrid(ColumnBatch batch) {
        Parts values = new Parts(batch.columns().get(0)).unpack(batch.vector(0), 0, batch.rowCount());
        for (int row = 0; row < batch.rowCount(); row++) {
            if (!values.member(GTYPE).isNull(row)) {
                String text = ((BytesVector) values.member(SRID).vector()).text(row);
                return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
            }
        }
        return null;
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        ObjectDecoder.split(data, spans, rows, parts);
        BytesVector shapes = (BytesVector) into;
        for (int row = 0; row < rows; row++) {
            shapes.offsets()[row + 1] = shapes.offsets()[row];
            if (parts.isNull(row)) {
                into.setNull(row);
                continue;
            }
            try {
                byte[] wkb = wkb(data, row);
                shapes.set(row, wkb, 0, wkb.length);
            } catch (UnreadableValue e) {
                into.setBad(row, "the geometry " + e.reason(), asStruct);
            }
        }
    }

    private byte[] wkb(byte[] data, int row) {
        WkbWriter writer = new WkbWriter(WkbWriter.whole(number(data, parts.member(GTYPE), row)));
        int own = parts.member(SRID).isNull(row) ? 0 : WkbWriter.whole(number(data, parts.member(SRID), row));
        if (own != srid) {
            throw new UnreadableValue("has " + describe(own) + ", but its column has " + describe(srid), null);
        }
        double[] elements = numbers(data, parts.member(ELEM_INFO), row);
        double[] ordinates = numbers(data, parts.member(ORDINATES), row);
        if (elements.length > 0 || ordinates.length > 0) {
            return writer.of(elements, ordinates);
        }
        double[] point = new double[parts.member(POINT).memberCount()];
        Arrays.setAll(point, axis -> number(data, parts.member(POINT).member(axis), row));
        return writer.ofPoint(point);
    }

    private static String describe(int srid) {
        return srid == 0 ? "no SRID" : "SRID " + srid;
    }

    private static double[] numbers(byte[] data, Parts array, int row) {
        double[] numbers = new double[Math.max(0, array.length(row))];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = number(data, array.member(0), array.start(row) + i);
        }
        return numbers;
    }

    /** NaN for NULL. */
    private static double number(byte[] data, Parts leaf, int index) {
        if (leaf.isNull(index)) {
            return Double.NaN;
        }
        double value = StoredValues.nearestDouble(data, leaf.start(index), leaf.length(index));
        if (!Double.isFinite(value)) {
            throw new UnreadableValue("has a number that is malformed or infinite", null);
        }
        return value;
    }
}
