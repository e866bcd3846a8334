package io.github.unrman.testdata.database;

/** A partition or subpartition. It holds whatever rows it is given: there are no bounds to keep to. */
public final class Partition extends TablePart<Partition> {
    final String name;
    private final TablePart<?> parent;

    Partition(TablePart<?> parent, String name) {
        super(parent.container, parent.container.newObjectId());
        this.parent = parent;
        this.name = name;
        parent.partitions.add(this);
    }

    /** Adds a subpartition. Then every partition of the table must have some, and only they hold rows. */
    public Partition subpartition(String subpartitionName) {
        return new Partition(this, subpartitionName);
    }

    @Override
    Partition self() {
        return this;
    }

    @Override
    Tablespace defaultTablespace() {
        return parent.storedIn();
    }
}
