package io.github.unrman.live.load;

import io.github.unrman.live.load.TargetColumn.Family;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.UserType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Oracle 12.1 and later, through arrays of bound rows. */
record OracleDialect() implements Dialect {
    /** A directory's name, a slash and a file's. */
    private static final int BFILE_CHARACTERS = 128 + 1 + 2000;

    @Override
    public boolean takesCopyText() {
        return false;
    }

    @Override
    public boolean hasTransactionalDdl() {
        return false;
    }

    @Override
    public String spell(String name) {
        return name;
    }

    /** A column of the source's own type holds all its values, so only its family matters. */
    @Override
    public TargetColumn columnFor(Column column) {
        OracleType source = column.oracleType();
        Kind kind = source.kind();
        boolean bytes = kind == Kind.RAW || kind == Kind.LONG_RAW || kind == Kind.BLOB;
        UserType user = source.userType();
        String type = user == null ? source.toString() : user.constructor();
        if (kind == Kind.BFILE) {
            type = "VARCHAR2(" + BFILE_CHARACTERS + ")";
        } else if (column.type() == Simple.BYTE_ARRAY && !bytes) {
            type = "BLOB";
        } else if (column.type() == Simple.JSON) {
            type = "JSON";
        }
        // Local times as they were stored would be read in the session's zone, so they must not pass.
        boolean local = kind == Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE && column.type() != Simple.BYTE_ARRAY;
        return new TargetColumn(column.name(), type, local ? Family.ZONED : Family.of(column), TargetColumn.UNLIMITED);
    }

    /** A storage table keeps its name when its table is renamed, so each gets a new one. */
    @Override
    public String storageOf(List<Column> source, List<TargetColumn> target) {
        return IntStream.range(0, source.size())
                .boxed()
                .flatMap(i -> OracleObjects.nestedTables(
                        source.get(i), TargetName.quoted(target.get(i).name())))
                .map(path -> " NESTED TABLE " + path + " STORE AS UNRMAN_NT_"
                        + new TargetName("", UUID.randomUUID().toString()).digest())
                .collect(Collectors.joining());
    }

    /** The same name each time, so that the next load removes what a kill has left. */
    @Override
    public TargetName scratchFor(TargetName table) {
        return new TargetName(table.schema(), "UNRMAN_LOAD_" + table.digest());
    }

    @Override
    public String writing(TargetName table, List<Column> source, List<TargetColumn> target) {
        List<Integer> order = OracleBinding.order(source);
        return "INSERT INTO " + table + " ("
                + TargetName.list(
                        order.stream().map(column -> target.get(column).name()).toList()) + ") VALUES ("
                + order.stream()
                        .map(column -> OracleBinding.of(source.get(column)).placeholder)
                        .collect(Collectors.joining(", "))
                + ")";
    }

    @Override
    public void write(Connection connection, String statement, List<Column> source, Rows rows) throws SQLException {
        OracleBinding.insert(connection, statement, source, rows.values());
    }

    /** TRUNCATE would commit. */
    @Override
    public List<String> emptying(List<TargetName> tables) {
        return tables.stream().map(table -> "DELETE FROM " + table).toList();
    }

    @Override
    public String updating(TargetName table, TargetName scratch, String match, List<String> columns) {
        return "MERGE INTO " + table + " t USING " + scratch + " s ON (" + match + ") WHEN MATCHED THEN UPDATE SET "
                + columns.stream()
                        .map(TargetName::quoted)
                        .map(column -> "t." + column + " = s." + column)
                        .collect(Collectors.joining(", "));
    }

    @Override
    public String insertClause() {
        return "";
    }

    @Override
    public List<String> statementsOf(String script) {
        return OracleScript.statements(script);
    }
}
