package io.github.unrman.cli;

import io.github.unrman.OracleBackup;
import io.github.unrman.Query;
import io.github.unrman.Table;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which table: by its name, or with no dictionary by its object id and columns. */
final class TableOptions {

    @Option(
            names = {"-t", "--table"},
            paramLabel = "NAME",
            description = "The table, as [[PDB.]OWNER.]NAME. Unquoted means upper case.")
    @Nullable
    String name;

    @Option(names = "--schema", paramLabel = "OWNER", description = "The table's owner.")
    List<String> schemas = new ArrayList<>();

    @Mixin
    final DictionaryOptions dictionary = new DictionaryOptions();

    @Option(
            names = "--object-id",
            paramLabel = "N",
            description = "With no dictionary: the table's data object id, which `segments` lists.")
    @Nullable
    Long objectId;

    @Option(
            names = "--columns",
            paramLabel = "DDL",
            description = "With --object-id: its columns, as 'ID NUMBER(10), NAME VARCHAR2(50)' or a CREATE TABLE.")
    @Nullable
    String columns;

    @Option(
            names = "--datafile",
            paramLabel = "N",
            description = "With --object-id: the file of its segment header, where several have that id.")
    @Nullable
    Integer datafile;

    /** Whether any option is given that only a single table has. */
    boolean choosesOne() {
        return name != null || objectId != null || columns != null || datafile != null;
    }

    /** The table that --table or the query names, if any. */
    @Nullable
    String named(@Nullable Query query) {
        if (query != null && choosesOne()) {
            throw Refusal.usage(
                    "--query names its table, so it goes with none of --table, --object-id, --columns and --datafile");
        }
        String named = query == null ? name : query.table();
        return named == null || schemas.isEmpty() ? named : withOwner(named, schemas);
    }

    /** The table's name, with the owner that --schema gives. */
    static String withOwner(String table, List<String> schemas) {
        String owner = schemas.get(0).strip();
        if (schemas.size() > 1 || outsideQuotes(owner).contains(",")) {
            throw Refusal.usage("one table has one --schema. To choose among the tables of several, use --tables");
        } else if (!outsideQuotes(table).contains(".")) {
            return owner + "." + table;
        } else if (("." + table.strip())
                .toUpperCase(Locale.ROOT)
                .contains("." + owner.toUpperCase(Locale.ROOT) + ".")) {
            return table;
        }
        throw Refusal.usage(table + " has another owner than --schema " + owner + "; leave out one of them");
    }

    private static String outsideQuotes(String name) {
        return name.replaceAll("\"[^\"]*\"", "");
    }

    /** Checks the options, and gives the way to find the table once the backup is open. */
    Function<OracleBackup, Table> finder(@Nullable Query query) {
        String tableName = named(query);
        Long id = objectId;
        String declared = columns;
        if (tableName != null && id == null && declared == null && datafile == null) {
            return backup -> backup.table(tableName);
        }
        if (tableName == null && id != null && declared != null && schemas.isEmpty()) {
            return backup -> backup.table(id, declared, datafile);
        }
        if (tableName != null) {
            throw Refusal.usage("--table takes the table from the dictionary, so it goes with none of --object-id,"
                    + " --columns and --datafile. To choose columns, use --select");
        }
        throw Refusal.usage(
                id == null || !schemas.isEmpty()
                        ? "name a table with --table OWNER.NAME, or with --object-id and --columns"
                        : "--object-id needs --columns; `unrman segments` gives a guess to start from");
    }
}
