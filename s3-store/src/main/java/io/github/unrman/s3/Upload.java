package io.github.unrman.s3;

import io.github.unrman.internal.output.Destination;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An object that is being written. A small one is one request, and a larger one is sent in parts as it is made. */
final class Upload implements Destination.PendingFile {
    private static final int FIRST_PART_BYTES = 8 << 20;
    /** An upload has at most 10,000 parts. */
    private static final int PARTS_PER_DOUBLING = 1000;

    private static final int BYTES_UNDER_WAY = 32 << 20;

    private static final int WINDOW_BYTES = 32 << 20;

    private final S3Store store;
    private final Location name;
    /** Where parts go. An upload cannot change its key, so one that may get another name is copied from a temporary one. */
    private final Location partsTo;

    private final boolean overwrite;
    private @Nullable Multipart multipart;
    /** What has been written by position, from {@code size} on. */
    private byte @Nullable [] window;

    private int inWindow;
    private byte[] buffer = new byte[0];
    private int filled;
    private long size;

    Upload(S3Store store, Location name, boolean renamable, boolean overwrite) {
        this.store = store;
        this.name = name;
        this.overwrite = overwrite;
        partsTo = renamable ? name.parent().temporary() : name;
    }

    @Override
    public OutputStream stream() {
        return new OutputStream() {
            @Override
            public void write(int b) {
                append(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                append(bytes, offset, length);
            }
        };
    }

    /** Parts must be whole, so these bytes wait in memory until their window is full. */
    @Override
    public synchronized void write(long position, ByteBuffer bytes) {
        if (window == null) {
            store.unfinished.hold(WINDOW_BYTES);
            window = new byte[WINDOW_BYTES];
        }
        inWindow += bytes.remaining();
        bytes.get(window, Math.toIntExact(position - size), bytes.remaining());
        if (inWindow == WINDOW_BYTES) {
            appendWindow();
        }
    }

    @Override
    public long windowBytes() {
        return WINDOW_BYTES;
    }

    @Override
    public boolean isRenamable() {
        return multipart == null || !partsTo.equals(name);
    }

    @Override
    public long commit(String chosenName) {
        Location chosen = Location.ofOutput(chosenName);
        if (!chosen.equals(name) && !isRenamable()) {
            throw new IllegalStateException(name + " cannot be named " + chosen);
        }
        appendWindow();
        if (multipart == null) {
            put(chosen);
        } else {
            if (filled > 0) {
                multipart.add(new BodyBytes(buffer, filled), Integer.MAX_VALUE);
            }
            complete(multipart, chosen);
        }
        store.known.note(chosen, true);
        close();
        return size;
    }

    @Override
    public void close() {
        resize(0);
        if (multipart != null) {
            multipart.abort();
            multipart = null;
        }
        if (window != null) {
            store.unfinished.hold(-WINDOW_BYTES);
            window = null;
        }
    }

    private void put(Location to) {
        BodyBytes bytes = new BodyBytes(buffer, filled);
        String writeId = UUID.randomUUID().toString();
        store.requests()
                .publish(
                        to,
                        writeId,
                        s3 -> s3.putObject(
                                it -> it.bucket(to.bucket())
                                        .key(to.key())
                                        .metadata(Requests.metadata(writeId))
                                        .ifNoneMatch(overwrite ? null : "*")
                                        .contentMD5(bytes.md5()),
                                bytes.body()));
    }

    private void complete(Multipart parts, Location chosen) {
        parts.complete(overwrite);
        multipart = null;
        if (!partsTo.equals(chosen)) {
            Runnable removal = () -> store.requests().delete(partsTo);
            store.unfinished.add(removal);
            Multipart.copy(store, partsTo, size, chosen, overwrite);
            removal.run();
            store.unfinished.remove(removal);
        }
    }

    private void appendWindow() {
        if (window != null) {
            append(window, 0, inWindow);
            inWindow = 0;
        }
    }

    private void append(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            int partBytes =
                    FIRST_PART_BYTES << (multipart == null ? 0 : Math.min(7, multipart.parts() / PARTS_PER_DOUBLING));
            int count = Math.min(length - done, partBytes - filled);
            if (filled + count > buffer.length) {
                resize((int) Math.min(partBytes, Math.max(filled + count, 2L * buffer.length)));
            }
            System.arraycopy(bytes, offset + done, buffer, filled, count);
            filled += count;
            done += count;
            if (filled == partBytes) {
                if (multipart == null) {
                    multipart = new Multipart(store, partsTo);
                }
                multipart.add(new BodyBytes(buffer, filled), Math.max(1, BYTES_UNDER_WAY / partBytes));
                filled = 0;
                resize(0);
            }
        }
        size += length;
    }

    private void resize(int length) {
        store.unfinished.hold((long) length - buffer.length);
        buffer = Arrays.copyOf(buffer, length);
    }
}
