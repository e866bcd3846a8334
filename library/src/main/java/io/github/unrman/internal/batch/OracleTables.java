package io.github.unrman.internal.batch;

import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import java.util.regex.Pattern;

/** The tables that Oracle makes for its own use. */
final class OracleTables {
    /** Before 12.1 the dictionary does not flag them. */
    private static final Pattern OWNERS = Pattern.compile("SYS|SYSTEM|APPQOSSYS|AUDSYS|CTXSYS|DBSNMP|DVSYS|EXFSYS"
            + "|FLOWS_FILES|LBACSYS|MDSYS|OLAPSYS|ORDDATA|ORDSYS|OUTLN|OWBSYS|SYSMAN|WMSYS|XDB|(APEX|FLOWS)_\\d{6}");

    /** Besides the tables of users, links and keys, these are the ones that hold samples or copies of their values. */
    private static final Pattern SECRET_TABLES = Pattern.compile("(USER|USER_HISTORY|LINK|ENC|DEFAULT_PWD"
            + "|CDB_LOCAL_ADMINAUTH|HIST_HEAD|HISTGRM|FINALHIST)\\$|WRI\\$_OPTSTAT_HIST.*|.*(CREDENTIAL|VERIFIER).*");

    private static final Pattern SECRET_COLUMNS =
            Pattern.compile("PASSW|PWD|VERIFIER|CREDENTIAL|SECRET|WALLET|(PRIVATE|ENCRYPTION|CRYPTO|MASTER)_?KEY");

    private OracleTables() {}

    static boolean includes(TableName table) {
        return table.oracleMaintained() || OWNERS.matcher(table.owner()).matches();
    }

    static boolean mayHoldSecrets(TableDefinition table) {
        return includes(table.name())
                && (SECRET_TABLES.matcher(table.name().name()).matches()
                        || table.columns().stream()
                                .anyMatch(column ->
                                        SECRET_COLUMNS.matcher(column.name()).find()));
    }

    /** Its rows come out with those of its index-organized table. */
    static boolean isOverflow(TableDefinition table) {
        return table.name().name().startsWith("SYS_IOT_OVER_") && table.refusal() != null;
    }

    /** Whether it is the storage table of a nested table, whose rows come out with those of their parent. */
    static boolean holdsElements(TableDefinition table) {
        ColumnDefinition setId = table.column("NESTED_TABLE_ID");
        return setId != null && setId.invisible();
    }
}
