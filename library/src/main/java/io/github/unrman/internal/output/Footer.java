package io.github.unrman.internal.output;

import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.model.Column;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The keys by which a file tells where its rows come from. None depends on the machine, the paths or the clock. */
public final class Footer {
    /** The version of this library. */
    public static final String VERSION = "0.1.0";

    private Footer() {}

    /** All that a lake's file says of itself, since it lasts through many snapshots. */
    public static Map<String, String> ofDecryption(ScanOutcome result) {
        return result.notes().contains(ScanOutcome.DECRYPTED) ? Map.of("unrman.decrypted", "true") : Map.of();
    }

    static Map<String, String> of(ScanOutcome result, List<Column> columns) {
        StringJoiner declarations = new StringJoiner(", ");
        for (Column column : columns) {
            declarations.add(new DeclaredColumn(column.name(), column.oracleType()).toString());
        }
        TableOrigin origin = result.origin();
        Map<String, String> keys = new TreeMap<>();
        keys.put("unrman.version", VERSION);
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
        result.choices().forEach((key, value) -> keys.put("unrman." + key, value));
        keys.putAll(ofDecryption(result));
        keys.compute(GeoMetadata.KEY, (key, none) -> GeoMetadata.of(columns));
        if (result.fromScn() != null) {
            keys.put("unrman.from_scn", result.fromScn().toString());
        }
        return keys;
    }
}
