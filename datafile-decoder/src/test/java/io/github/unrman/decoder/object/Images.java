package io.github.unrman.decoder.object;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.Parts;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Runs one packed image through the reader and the decoder. */
final class Images {
    private Images() {}

    static OracleType varray(OracleType element) {
        return OracleType.of(
                new UserType("", "", Form.VARRAY, List.of(new UserType.Member(UserType.ELEMENT, element)), 0));
    }

    static OracleType object(String name, OracleType... attributes) {
        List<UserType.Member> members = IntStream.range(0, attributes.length)
                .mapToObj(i -> new UserType.Member("A" + i, attributes[i]))
                .toList();
        return OracleType.of(new UserType("MDSYS", name, Form.OBJECT, members, 0));
    }

    static BytesVector decode(Column column, byte[] image) {
        Cells cells = new Cells(new BitSet());
        PartWriter out = new PartWriter(cells);
        ImageReader.read(column.oracleType().userType(), image, 0, image.length, out);
        BytesVector value = (BytesVector) ColumnVector.of(column.type(), 1);
        ObjectDecoder.of(column, stored(column.oracleType()), null)
                .decode(cells.data(), new long[] {out.span()}, 1, value);
        return value;
    }

    /** With brackets around attributes and elements alike. */
    static String text(OracleType type, byte[] image) {
        Column column = new Column("C", type, TypeMapping.nested(type, null));
        return text(new Parts(column).unpack(decode(column, image), 0, 1), 0);
    }

    static String text(Parts parts, int index) {
        if (parts.isNull(index)) {
            return "null";
        } else if (parts.isLeaf()) {
            if (parts.column().type() == Simple.BYTE_ARRAY) {
                return parts.length(index) + " bytes";
            }
            return parts.vector() instanceof BytesVector bytes ? bytes.text(index) : "number";
        }
        return IntStream.range(0, parts.isArray() ? parts.length(index) : parts.memberCount())
                .mapToObj(i ->
                        parts.isArray() ? text(parts.member(0), parts.start(index) + i) : text(parts.member(i), index))
                .toList()
                .toString();
    }

    private static StoredColumn stored(OracleType type) {
        UserType user = type.userType();
        StoredMembers object = user == null
                ? null
                : new StoredMembers(
                        user,
                        user.members().stream()
                                .map(member -> stored(member.type()))
                                .toList(),
                        null,
                        null);
        return new StoredColumn(-1, OracleCharset.AL32UTF8, false, null).with(-1, object);
    }
}
