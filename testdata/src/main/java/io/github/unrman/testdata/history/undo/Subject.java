package io.github.unrman.testdata.history.undo;

/** What an undo record is about: an object, and the layer and code of the change that would undo it. */
public record Subject(int objectId, int dataObjectId, int tablespace, int layer, int code) {
    /** The record of a transaction that begins without changing a row. */
    public static final Subject BEGIN_ONLY = new Subject(0, 0, 0, 5, 7);
    /** An index leaf of an object that the dictionary does not have. */
    public static final Subject ELSEWHERE = new Subject(400_000, 400_000, 77, 10, 22);
}
