package io.github.unrman.parquet;

import org.apache.parquet.format.RowGroup;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;

/** Serializes Parquet's metadata. It is its own transport because Thrift's stream transport starts a logger. */
final class Thrift extends TTransport {
    private final ByteSink sink = new ByteSink();
    private final TProtocol protocol = new TCompactProtocol(this);

    byte[] serialize(TBase<?, ?> structure) {
        try {
            structure.write(protocol);
        } catch (TException e) {
            throw new IllegalStateException("incomplete Parquet metadata", e);
        }
        byte[] bytes = sink.toByteArray();
        sink.clear();
        return bytes;
    }

    /** A stand-in that serializes as the row group does, in a tenth of its memory. */
    RowGroup freeze(RowGroup group) {
        return new FrozenRowGroup(serialize(group));
    }

    private static final class FrozenRowGroup extends RowGroup {
        private static final long serialVersionUID = 1L;

        private final byte[] serialized;

        FrozenRowGroup(byte[] serialized) {
            this.serialized = serialized;
        }

        @Override
        public void write(TProtocol out) throws TException {
            out.getTransport().write(serialized);
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        sink.write(bytes, offset, length);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        throw new UnsupportedOperationException("write-only");
    }

    @Override
    public TConfiguration getConfiguration() {
        return TConfiguration.DEFAULT;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void open() {}

    @Override
    public void close() {}

    @Override
    public void updateKnownMessageSize(long size) {}

    @Override
    public void checkReadBytesAvailable(long bytes) {}

    @Override
    public void resetMessageSizeAndConsumedBytes(long size) {}
}
