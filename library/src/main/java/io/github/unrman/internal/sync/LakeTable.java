package io.github.unrman.internal.sync;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One version of an Iceberg table, or its absence, and the one commit that may follow it. */
public interface LakeTable {
    /** A column. Only a list has an id for its element; the others have 0. */
    record Field(int id, String name, ColumnType type, int elementId) {
        /** Its id, and those of all that it holds, depth first. */
        public List<Integer> ids() {
            List<Integer> ids = new ArrayList<>(List.of(id));
            addIds(type, elementId, ids);
            return ids;
        }

        /** Iceberg numbers a type's own members before theirs. Tells the next free id. */
        private static int addIds(ColumnType type, int first, List<Integer> ids) {
            if (type instanceof ColumnType.ListOf) {
                ids.add(first);
                return first + 1;
            }
            int next = first + type.members().size();
            for (int i = 0; i < type.members().size(); i++) {
                ids.add(first + i);
                next = addIds(type.members().get(i).type(), next, ids);
            }
            return next;
        }

        /** A member as a lake knows it, which is with nothing of Oracle's. */
        public static Column member(String name, ColumnType type) {
            return new Column(name, OracleType.of(Kind.OBJECT), type);
        }
    }

    /** A Parquet file. */
    record DataFile(String location, long rows, long bytes) {
        public static long rowsOf(List<DataFile> files) {
            return files.stream().mapToLong(DataFile::rows).sum();
        }
    }

    /**
     * A new snapshot.
     *
     * @param removed the locations of data files
     * @param summary what the snapshot records
     */
    record Change(List<Field> fields, List<DataFile> added, Set<String> removed, Map<String, String> summary) {}

    boolean exists();

    Map<String, String> properties();

    /** That of the current snapshot, or empty if there is none. */
    Map<String, String> summary();

    /** Whether the schema is still that of the current snapshot. */
    boolean hasSchemaOfSnapshot();

    /** Without those of types that we never write. */
    List<Field> fields();

    /** The highest id that any field has ever had. */
    int lastFieldId();

    /** Reads the manifests of the current snapshot. */
    List<DataFile> files();

    /** Its folder, as a {@link Destination} names it. A catalog must know the fields of a new table to choose one. */
    String location(List<Field> fields);

    /**
     * Sets some properties, and with a change adds a snapshot, all or nothing.
     *
     * @throws Refusal for {@link Reason#OUTPUT_EXISTS} if the table has moved on from this version. After a failure of
     *     the environment the commit may have happened.
     */
    void commit(Map<String, String> properties, @Nullable Change change);
}
