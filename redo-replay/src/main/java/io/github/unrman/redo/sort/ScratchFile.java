package io.github.unrman.redo.sort;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file that only its owner can read. It loses its name as it is opened, so it is gone however the process
 * ends. It is opened by its first use, and safe for many threads.
 */
public final class ScratchFile implements AutoCloseable {
    private static volatile boolean rowsAreSecret;

    private final @Nullable ScratchCipher cipher;
    private final AtomicLong size = new AtomicLong();
    private @Nullable FileChannel channel;

    public ScratchFile() {
        this(rowsAreSecret);
    }

    private ScratchFile(boolean encrypted) {
        cipher = encrypted ? new ScratchCipher() : null;
    }

    /** For addresses and SCNs alone. It is never encrypted, so it can be mapped. */
    static ScratchFile mappable() {
        return new ScratchFile(false);
    }

    /** Once a process can decrypt rows, all its later files are encrypted, so that no way of spilling can be overlooked. */
    public static void encryptFromNowOn() {
        rowsAreSecret = true;
    }

    /** The bytes that are free where such files are made. */
    public static long freeRoom() {
        return new File(System.getProperty("java.io.tmpdir")).getUsableSpace();
    }

    /** Sets bytes aside at the end, and tells where they start. */
    public long reserve(long bytes) {
        return size.getAndAdd(bytes);
    }

    public void write(long position, ByteBuffer plain) {
        ByteBuffer bytes = plain;
        if (cipher != null) {
            bytes = ByteBuffer.allocate(plain.remaining());
            cipher.apply(position, plain, bytes);
            bytes.flip();
        }
        try {
            for (long at = position; bytes.hasRemaining(); ) {
                at += channel().write(bytes, at);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void read(long position, ByteBuffer into) {
        ByteBuffer stored = cipher == null ? into : ByteBuffer.allocate(into.remaining());
        readStored(position, stored);
        if (cipher != null) {
            cipher.apply(position, stored.flip(), into);
        }
    }

    private void readStored(long position, ByteBuffer into) {
        try {
            for (long at = position; into.hasRemaining(); ) {
                int count = channel().read(into, at);
                if (count < 0) {
                    throw new IOException("it ends early");
                }
                at += count;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    ByteBuffer map(long position, long length) {
        try {
            return channel()
                    .map(FileChannel.MapMode.READ_ONLY, position, length)
                    .order(ByteOrder.nativeOrder());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(
                    Files.createTempFile("unrman-redo", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    private static Refusal failure(IOException e) {
        return Refusal.environment(
                        "cannot use a temporary file in " + System.getProperty("java.io.tmpdir") + " for the redo: "
                                + e.getMessage(),
                        e)
                .advising(
                        Remedy.other("Make room there, or name another folder in the system property java.io.tmpdir"));
    }
}
