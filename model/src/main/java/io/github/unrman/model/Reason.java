package io.github.unrman.model;

import io.github.unrman.model.Refusal.Kind;

/** Why a job was refused, as a code that programs can act on. Later versions may add more. */
public enum Reason {
    /** A file, folder or stream cannot be read or written: no permission, a full disk, a dangling link. */
    IO_FAILED(Kind.ENVIRONMENT),
    /** A running database or an object store cannot be reached, or has refused a request. */
    SERVER_FAILED(Kind.ENVIRONMENT),
    /** A driver, or a codec's native library, cannot be loaded. */
    LIBRARY_UNAVAILABLE(Kind.ENVIRONMENT),
    OUT_OF_MEMORY(Kind.ENVIRONMENT),
    INTERRUPTED(Kind.ENVIRONMENT),
    /** A fault in this program. */
    INTERNAL_ERROR(Kind.ENVIRONMENT),

    /** An option, name or query is malformed, or does not go with the others. */
    INVALID_REQUEST(Kind.USAGE),
    /** The source, database, container, table, column or partition that was named does not exist. */
    NOT_FOUND(Kind.USAGE),
    /** Several databases, containers, tables or moments fit. */
    AMBIGUOUS(Kind.USAGE),
    /** The output exists, or another job is writing it. */
    OUTPUT_EXISTS(Kind.USAGE),

    /** A backup, piece, datafile or block is not among the sources. */
    MISSING(Kind.INPUT),
    /** The sources hold no dictionary, or not the part of it that is needed. */
    NO_DICTIONARY(Kind.INPUT),
    /** A piece, block, row, log or exported file is malformed, cut short or changed. */
    DAMAGED(Kind.INPUT),
    /** The inputs do not belong together, such as files of different nights, or rows wider than their definition. */
    MISMATCH(Kind.INPUT),
    ENCRYPTED(Kind.INPUT),
    /** A kind of storage, type or operation that cannot be read. */
    UNSUPPORTED(Kind.INPUT),
    /** A value is malformed, or its type in the output cannot hold it. */
    BAD_VALUE(Kind.INPUT),
    /** The backups and archived logs do not lead to the moment that was asked for. */
    UNREACHABLE_MOMENT(Kind.INPUT),
    /** DDL within a range of changes cannot be told as changes to rows. */
    DDL_IN_RANGE(Kind.INPUT),
    /** The input is past a stated limit. */
    LIMIT_EXCEEDED(Kind.INPUT),

    /** The rows cannot be shown to be committed and of one moment. */
    NOT_CONSISTENT(Kind.UNSETTLED);

    private final Kind kind;

    Reason(Kind kind) {
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
