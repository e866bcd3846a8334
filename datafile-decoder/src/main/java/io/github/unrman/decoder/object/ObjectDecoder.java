package io.github.unrman.decoder.object;

import io.github.unrman.decoder.lob.LobColumn;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.ValueContext;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.decoder.value.ValueDecoders;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.UserType;
import io.github.unrman.model.batch.BadValue;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.Parts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decodes the cells that {@link ObjectStep} leaves. Each leaf goes through the decoder of a column of its type. */
public final class ObjectDecoder implements ValueDecoder {
    private record Leaf(Parts parts, ValueDecoder decoder) {}

    private final Parts parts;
    private final List<Leaf> leaves = new ArrayList<>();

    private ObjectDecoder(Column column, StoredColumn stored, @Nullable String timeZone) {
        parts = new Parts(column);
        addLeaves(parts, column.oracleType(), stored, timeZone);
    }

    public static ValueDecoder of(Column column, StoredColumn stored, @Nullable String timeZone) {
        return column.type() instanceof ColumnType.Geometry geometry
                        && Objects.requireNonNull(stored.object()).type().isGeometry()
                ? new GeometryDecoder(column, geometry.srid())
                : new ObjectDecoder(column, stored, timeZone);
    }

    static void split(byte[] data, long[] spans, int rows, Parts into) {
        ByteBuffer bytes = ByteBuffer.wrap(data);
        into.clear();
        for (int row = 0; row < rows; row++) {
            if (Span.length(spans[row]) <= 0) {
                into.addNull();
            } else {
                into.split(bytes, Span.offset(spans[row]));
            }
        }
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        split(data, spans, rows, parts);
        boolean anyBad = false;
        for (Leaf leaf : leaves) {
            Parts values = leaf.parts();
            leaf.decoder().decode(data, values.spans(), values.size(), values.emptyVector());
            anyBad |= !values.vector().badValues().isEmpty();
        }
        if (anyBad) {
            badValues(parts, "").values().forEach(bad -> into.setBad(bad.row(), bad.reason(), bad.remedy()));
        }
        BytesVector packed = (BytesVector) into;
        int[] offsets = packed.offsets();
        for (int row = 0; row < rows; row++) {
            if (parts.isNull(row)) {
                into.setNull(row);
            }
            offsets[row + 1] = into.nulls()[row] ? offsets[row] : parts.pack(row, packed, offsets[row]);
        }
    }

    /** The two moments of a difference are decoded as one type, which an ALTER TYPE between them rules out. */
    private void addLeaves(Parts node, OracleType type, StoredColumn stored, @Nullable String timeZone) {
        StoredMembers object = stored.object();
        List<UserType.Member> members =
                object == null ? List.of() : object.type().members();
        List<String> wanted =
                node.column().type().members().stream().map(Column::name).toList();
        if (type.kind() != node.column().oracleType().kind()
                || !wanted.equals(members.stream().map(UserType.Member::name).toList())) {
            throw Refusal.of(
                    Reason.DDL_IN_RANGE,
                    "its type does not have the same attributes at both moments",
                    Remedy.use(Setting.EXCLUDE, "for the other columns"));
        }
        if (object == null) {
            leaves.add(new Leaf(
                    node,
                    stored.lob()
                            ? new LobColumn(node.column(), stored, null).decoder()
                            : ValueDecoders.of(node.column(), new ValueContext(stored.charset(), timeZone, false))));
            return;
        }
        for (int i = 0; i < members.size(); i++) {
            addLeaves(node.member(i), members.get(i).type(), object.members().get(i), timeZone);
        }
    }

    /** For each of a part's values that has a bad leaf, the first. No leaf can be given a type of its own. */
    private static Map<Integer, BadValue> badValues(Parts node, String path) {
        Map<Integer, BadValue> found = new TreeMap<>();
        for (BadValue bad : node.vector().badValues()) {
            Remedy remedy = bad.remedy();
            boolean applies = remedy != null && remedy.setting() != Setting.COLUMN_TYPE;
            String reason = "in " + path.substring(1) + ", " + bad.reason();
            found.put(bad.row(), new BadValue(bad.row(), reason, applies ? remedy : null));
        }
        for (int i = 0; i < node.memberCount(); i++) {
            int owner = 0;
            for (BadValue bad : badValues(
                            node.member(i), path + "." + node.member(i).column().name())
                    .values()) {
                while (node.isArray() && node.start(owner) + node.length(owner) <= bad.row()) {
                    owner++;
                }
                int row = node.isArray() ? owner : bad.row();
                found.putIfAbsent(row, new BadValue(row, bad.reason(), bad.remedy()));
            }
        }
        return found;
    }
}
