package io.github.unrman.testdata.database;

record ObjectName(String owner, String name) {
    static ObjectName parse(String qualified) {
        int dot = qualified.indexOf('.');
        if (dot < 0) {
            throw new IllegalArgumentException("not OWNER.NAME: " + qualified);
        }
        return new ObjectName(qualified.substring(0, dot), qualified.substring(dot + 1));
    }

    ObjectName sibling(String other) {
        return new ObjectName(owner, other);
    }
}
