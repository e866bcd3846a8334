package io.github.unrman.decoder.dictionary;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a dictionary's container$ and cdb_file$ say of containers. A release without containers has neither. */
final class ContainerRegistry {
    static final int ROOT_ID = 1;

    private static final int DROPPED = 4;

    /** The names of the containers that still exist, by their ids. */
    final Map<Integer, String> names = new HashMap<>();
    /** Container ids by absolute file number. It may not list every file. */
    final Map<Integer, Integer> containersOfFiles = new HashMap<>();

    ContainerRegistry(DataDictionary dictionary) {
        Map<Long, Integer> ids = new HashMap<>();
        dictionary.reader.read(new DictionaryQuery(dictionary.table("CONTAINER$"), "OBJ# CON_ID# STATUS", row -> {
            if (row.integer("CON_ID#") >= ROOT_ID && row.integer("STATUS") != DROPPED) {
                ids.put(row.number("OBJ#"), row.integer("CON_ID#"));
            }
        }));
        if (ids.isEmpty()) {
            return;
        }
        dictionary.reader.read(
                new DictionaryQuery(dictionary.bootstrap.table("OBJ$"), "OBJ# NAME", row -> {
                    Integer id = ids.get(row.number("OBJ#"));
                    if (id != null) {
                        names.put(id, dictionary.text(row.rawText("NAME")));
                    }
                }),
                new DictionaryQuery(
                        dictionary.table("CDB_FILE$"),
                        "FILE# CON_ID#",
                        row -> containersOfFiles.put(row.integer("FILE#"), row.integer("CON_ID#"))));
    }

    /** Whether a PDB whose SYSTEM file is not listed may be a current one. If a namesake's files are, that is a later PDB. */
    boolean mayInclude(String name) {
        return names.entrySet().stream()
                .anyMatch(entry -> entry.getValue().equals(name) && !containersOfFiles.containsValue(entry.getKey()));
    }

    /** The names of pluggable databases. */
    List<String> pluggable() {
        return names.entrySet().stream()
                .filter(entry -> entry.getKey() > ROOT_ID)
                .map(Map.Entry::getValue)
                .toList();
    }
}
