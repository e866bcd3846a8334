package io.github.unrman.redo.log;

import io.github.unrman.block.source.ReadAhead;

/** Takes one thread forward through stretches of a log. */
final class LogPass implements ObjectZones.Visitor, AutoCloseable {
    /** Small enough that blocks are checked, joined and parsed within the processor's nearest cache. */
    private static final int STEP_BYTES = 12 << 10;

    private final ReadAhead ahead;
    private final RecordReader reader;
    private final long base;
    private final RecordReader.Visitor visitor;

    /** The visitor is given each record's offset plus {@code base}. */
    LogPass(RedoLog log, long base, RecordReader.Visitor visitor) {
        this.base = base;
        this.visitor = visitor;
        ahead = new ReadAhead(log.copies().get(0));
        reader = new RecordReader(log.through(ahead), STEP_BYTES);
    }

    @Override
    public void stretch(long first, long end) {
        ahead.upTo(reader.placeOf(end));
        reader.visit(first, end, base, visitor);
    }

    @Override
    public void close() {
        ahead.close();
    }
}
