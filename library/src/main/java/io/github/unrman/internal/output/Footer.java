package io.github.unrman.internal.output;

import io.github.unrman.Origin;
import io.github.unrman.ScanResult;
import io.github.unrman.Version;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.model.Column;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The keys by which a file tells where its rows come from. None depends on the machine, the paths or the clock. */
final class Footer {
    private Footer() {}

    static Map<String, String> of(ScanResult result, List<Column> columns) {
        StringJoiner declarations = new StringJoiner(", ");
        for (Column column : columns) {
            declarations.add(new DeclaredColumn(column.name(), column.oracleType()).toString());
        }
        Origin origin = result.origin();
        Map<String, String> keys = new TreeMap<>();
        keys.put("unrman.version", Version.NUMBER);
        keys.put("unrman.database", origin.database());
        keys.put("unrman.dbid", Long.toString(origin.dbid()));
        keys.put("unrman.container", origin.container());
        keys.put("unrman.table", origin.table());
        keys.put("unrman.columns", declarations.toString());
        keys.put("unrman.scn", Long.toString(result.scn()));
        keys.put("unrman.time", DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(result.time()));
        keys.put("unrman.rows", result.state().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        keys.put("unrman.rows_in_doubt", Long.toString(result.rowsInDoubt()));
        keys.put("unrman.partial", Boolean.toString(result.partial()));
        return keys;
    }
}
