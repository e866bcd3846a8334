package io.github.unrman.testdata.live;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** A table whose rows fill extents in two files by turns, so that the order of ROWIDs is not that of the inserts. */
public final class SimulatedTable {
    private static final int EXTENT_BLOCKS = 1024;
    private static final int BLOCK_BYTES = 8192;
    private static final int FIRST_FILE = 4;
    private static final int FIRST_BLOCK = 128;

    private final SimulatedOracle oracle;
    private final String owner;
    private final String name;
    private final String quoted;
    private final int object;
    private final List<SimulatedColumn> columns;
    private final int rowsPerBlock;
    private long rows;

    SimulatedTable(SimulatedOracle oracle, String dotted, int object, List<SimulatedColumn> columns, int rowsPerBlock)
            throws SQLException {
        this.oracle = oracle;
        this.object = object;
        this.columns = columns;
        this.rowsPerBlock = rowsPerBlock;
        owner = dotted.substring(0, dotted.indexOf('.'));
        name = dotted.substring(owner.length() + 1);
        quoted = '"' + owner + "\".\"" + name + '"';
        oracle.execute("CREATE SCHEMA IF NOT EXISTS \"" + owner + '"');
        oracle.execute("CREATE TABLE " + quoted + " (ROWID VARBINARY(10) PRIMARY KEY, SCN INT, "
                + columns.stream().map(SimulatedColumn::inH2).collect(Collectors.joining(", ")) + ")");
        oracle.execute("INSERT INTO all_tables VALUES (?, ?, NULL)", owner, name);
        oracle.execute("INSERT INTO dba_objects VALUES (?, ?, NULL, 'TABLE', ?)", owner, name, object);
        for (int i = 0; i < columns.size(); i++) {
            oracle.execute(
                    "INSERT INTO all_tab_cols VALUES (?" + ", ?".repeat(15) + ")",
                    columns.get(i).inDictionary(owner, name, i + 1));
        }
    }

    /** Commits rows at a new SCN. The values are those that {@link io.github.unrman.testdata.value.ValueEncoder} takes. */
    public SimulatedTable insert(long count, LongFunction<Object[]> maker) throws SQLException {
        oracle.execute("UPDATE v$database SET current_scn = current_scn + 1");
        String sql = "INSERT INTO " + quoted + " VALUES (?, (SELECT current_scn FROM v$database)"
                + ", ?".repeat(columns.size()) + ")";
        for (long index = 0; index < count; index++) {
            Object[] row = maker.apply(index);
            Object[] parameters = new Object[row.length + 1];
            parameters[0] = nextRowId();
            for (int i = 0; i < row.length; i++) {
                parameters[i + 1] = row[i] == null ? null : columns.get(i).held(row[i]);
            }
            oracle.execute(sql, parameters);
        }
        return this;
    }

    private byte[] nextRowId() throws SQLException {
        int block = (int) (rows / rowsPerBlock);
        int slot = (int) (rows++ % rowsPerBlock);
        int extent = block / EXTENT_BLOCKS;
        int file = FIRST_FILE + extent % 2;
        int start = FIRST_BLOCK + extent / 2 * EXTENT_BLOCKS;
        if (slot == 0 && block % EXTENT_BLOCKS == 0) {
            oracle.execute(
                    "INSERT INTO dba_extents VALUES (?, ?, NULL, 'TABLE', ?, ?, ?, ?)",
                    owner,
                    name,
                    file,
                    start,
                    EXTENT_BLOCKS,
                    EXTENT_BLOCKS * BLOCK_BYTES);
        }
        return ByteBuffer.allocate(10)
                .putInt(object)
                .putInt((file << 22) | (start + block % EXTENT_BLOCKS))
                .putShort((short) slot)
                .array();
    }
}
