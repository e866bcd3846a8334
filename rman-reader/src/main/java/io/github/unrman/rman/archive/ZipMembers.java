package io.github.unrman.rman.archive;

import io.github.unrman.model.Source;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.StreamCache;
import io.github.unrman.rman.io.UnwrappedBytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ChecksumInputStream;

/** Lists a zip file. */
final class ZipMembers {
    private static final String ZIP = "zip";

    private ZipMembers() {}

    static void visit(StoredFile file, StreamCache cache, Archives.Visitor visitor) throws IOException {
        // It stays open for its members' sake, and holds nothing but memory.
        ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new SourceChannel(file.source()))
                .get();
        for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
            if (entry.isDirectory() || entry.isUnixSymlink()) {
                continue;
            } else if (!zip.canReadEntryData(entry)) {
                throw new IOException(entry.getName() + " is encrypted, or compressed in an unknown way; unpack it");
            }
            if (entry.getMethod() == ZipEntry.STORED) {
                visitor.accept(Member.slice(file, entry.getName(), entry.getDataOffset(), entry.getSize()));
            } else {
                Bytes bytes = new UnwrappedBytes(ZIP, () -> checked(zip, entry), cache);
                visitor.accept(Member.of(file, entry.getName(), entry.getDataOffset(), entry.getSize(), bytes, ZIP));
            }
        }
    }

    private static InputStream checked(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        return ChecksumInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .setCountThreshold(entry.getSize())
                .get();
    }

    /** The library locks it around each seek and read. */
    private static final class SourceChannel implements SeekableByteChannel {
        private final Source source;
        private long position;

        SourceChannel(Source source) {
            this.source = source;
        }

        @Override
        public int read(ByteBuffer into) {
            if (position >= source.size()) {
                return -1;
            }
            int count = (int) Math.min(into.remaining(), source.size() - position);
            source.read(position, into.slice(into.position(), count));
            into.position(into.position() + count);
            position += count;
            return count;
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public SeekableByteChannel position(long wanted) throws IOException {
            if (wanted < 0) {
                throw new IOException("its list of members is damaged");
            }
            position = wanted;
            return this;
        }

        @Override
        public long size() {
            return source.size();
        }

        @Override
        public int write(ByteBuffer from) {
            throw new NonWritableChannelException();
        }

        @Override
        public SeekableByteChannel truncate(long size) {
            throw new NonWritableChannelException();
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }
}
