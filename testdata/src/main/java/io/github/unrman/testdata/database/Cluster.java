package io.github.unrman.testdata.database;

import java.util.List;

/** A segment that holds the rows of several tables, grouped by key. */
public final class Cluster {
    final ObjectName name;
    final List<Column> keyColumns;
    final int objectId;
    int dataObjectId;
    int lastTableNumber;
    Tablespace tablespace;

    Cluster(ObjectName name, String keyColumns, int objectId, Tablespace tablespace) {
        this.name = name;
        this.keyColumns = Column.parseAll(keyColumns);
        this.objectId = objectId;
        this.dataObjectId = objectId;
        this.tablespace = tablespace;
    }

    public Cluster in(Tablespace value) {
        tablespace = value;
        return this;
    }
}
