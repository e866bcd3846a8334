package io.github.unrman.live.load;

import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** What an Oracle's own object and collection types hold, by its views as the Database Reference describes them. */
record TargetTypes(TargetSession session, boolean dryRun) {
    private static final String OF_TYPE = " WHERE owner = ? AND type_name = ?";
    private static final String ATTRIBUTES = "SELECT attr_name, attr_type_name, length, precision, scale"
            + " FROM all_type_attrs" + OF_TYPE + " ORDER BY attr_no";
    private static final String ELEMENT =
            "SELECT '" + UserType.ELEMENT + "', elem_type_name, length, precision, scale FROM all_coll_types" + OF_TYPE;
    private static final int MOST_DIGITS = 38;
    private static final int BITS_OF_REAL = 63;
    private static final int USUAL_FRACTION_DIGITS = 6;

    /** Gives each column that takes an object or collection its members. */
    List<TargetColumn> describe(List<Column> source, List<TargetColumn> target) {
        return IntStream.range(0, source.size())
                .mapToObj(i -> source.get(i).isNested() ? describe(source.get(i), target.get(i)) : target.get(i))
                .toList();
    }

    private TargetColumn describe(Column source, TargetColumn target) {
        UserType type = Objects.requireNonNull(source.oracleType().userType());
        boolean object = type.form() == Form.OBJECT;
        String name = type.constructor();
        List<TargetColumn> members =
                session.rows(object ? ATTRIBUTES : ELEMENT, TargetTypes::member, type.owner(), type.name());
        if (members.isEmpty() && dryRun) {
            // The script that runs first may create it.
            return target;
        }
        List<String> theirs = members.stream().map(TargetColumn::name).toList();
        List<String> ours = type.members().stream().map(UserType.Member::name).toList();
        if (!theirs.equals(ours)) {
            // Attributes are bound by their place.
            throw Refusal.of(
                    Reason.MISMATCH,
                    members.isEmpty()
                            ? "the target shows this user no " + (object ? "object" : "collection") + " type " + name
                            : "the target's " + name + " has the attributes (" + String.join(", ", theirs) + "), not ("
                                    + String.join(", ", ours) + ")",
                    Remedy.use(Setting.EXCLUDE, "to leave its column out"));
        }
        return new TargetColumn(
                target.name(),
                target.type(),
                target.family(),
                target.limit(),
                describe(source.type().members(), members));
    }

    /** Says what the driver would say of a column of the member's type. */
    private static TargetColumn member(ResultSet row) throws SQLException {
        String name = row.getString(1);
        String type = row.getString(2);
        int precision = row.getInt(4);
        boolean hasScale = row.getObject(5) != null;
        int scale = row.getInt(5);
        int jdbcType = Types.NUMERIC;
        switch (type) {
            case "NUMBER" ->
                precision = precision == 0 && hasScale && scale != TargetColumn.NO_SCALE ? MOST_DIGITS : precision;
            case "INTEGER", "SMALLINT", "DECIMAL" -> precision = MOST_DIGITS;
            case "FLOAT", "REAL", "DOUBLE PRECISION" -> {
                // These are decimal in Oracle, whatever their names say.
                precision = precision == 0 && type.equals("REAL") ? BITS_OF_REAL : precision;
                type = "FLOAT";
                scale = TargetColumn.NO_SCALE;
            }
            case "CHAR", "VARCHAR", "VARCHAR2", "NCHAR", "NVARCHAR2" -> {
                jdbcType = Types.VARCHAR;
                precision = row.getInt(3);
            }
            case "CLOB", "NCLOB" -> jdbcType = Types.CLOB;
            case "RAW", "BLOB" -> jdbcType = Types.BLOB;
            default -> {
                jdbcType = Types.OTHER;
                scale = hasScale || type.equals("DATE") ? scale : USUAL_FRACTION_DIGITS;
            }
        }
        return TargetColumn.of(name, type, jdbcType, precision, scale, true);
    }
}
