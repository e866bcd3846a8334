package io.github.unrman;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A table in the datafile that Oracle wrote, with the rows that were inserted into it. */
record RealTable(String name, long objectId, String columns, boolean undecided, List<List<String>> rows) {
    static Path datafile() {
        return Corpus.path("real/datafiles/TS_LIVRARIA.DBF");
    }

    @SuppressWarnings("unchecked") // The file's shape is known.
    static List<RealTable> all() throws IOException {
        List<RealTable> tables = new ArrayList<>();
        for (Object each : JSON.std.listFrom(Corpus.bytes("real/datafiles/TS_LIVRARIA.expected.json"))) {
            Map<String, Object> table = (Map<String, Object>) each;
            tables.add(new RealTable(
                    (String) table.get("table"),
                    (Integer) table.get("objectId"),
                    (String) table.get("columns"),
                    (Integer) table.get("undecidedRowPieces") > 0,
                    (List<List<String>>) table.get("rows")));
        }
        return tables;
    }

    Scan scan(OracleBackup backup) {
        return backup.table(objectId, columns, null).scan();
    }

    /** Decimals keep their declared scale, where the expected file has the shortest form. */
    static List<String> comparable(List<List<String>> rows) {
        return Reading.sorted(rows.stream()
                .map(row -> row.stream()
                        .map(value -> value != null && value.matches("\\d+\\.\\d+")
                                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                                : value)
                        .toList())
                .toList());
    }
}
