package io.github.unrman.rman.index;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.source.Spool;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.RedoBlock;
import io.github.unrman.rman.envelope.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies a compressed piece to the {@link Spool} while it is indexed: one of logs, or one without restart points. */
final class PieceSpooler {
    private static final int MAX_PLAIN_SLOTS = 1024;

    /** Blocks seldom compress to more than half. */
    private static final int LEAST_RATIO = 2;

    private final StoredFile file;
    private final Framing framing;
    private boolean undecided;
    private Spool.@Nullable Copy copy;

    PieceSpooler(StoredFile file, Framing framing) {
        this.file = file;
        this.framing = framing;
        undecided = !file.cache().spool().equals(Spool.NONE) && framing.firstSlot() <= MAX_PLAIN_SLOTS;
    }

    /**
     * Takes the stream's next bytes.
     *
     * @param unbounded whether their unit is too long to hold
     */
    void write(byte[] data, int from, int end, boolean unbounded) {
        if (undecided) {
            undecided = false;
            byte[] head = file.bytes().copy(0, (int) plainBytes());
            LogHeader first = firstLog(head, 0, head.length);
            first = first != null ? first : firstLog(data, from, end);
            Spool spool = file.cache().spool();
            copy = first != null
                    ? spool.ofLogs(first)
                    : unbounded ? spool.ofStream(LEAST_RATIO * file.source().size()) : null;
            write(head, 0, head.length, unbounded);
        }
        if (copy != null) {
            copy.append(data, from, end);
        }
    }

    /** After damage, what follows would be out of place. */
    void abandon() {
        undecided = false;
        copy = null;
    }

    /** Lets the copy stand for the piece, whose stream has proved sound and so long. */
    void keep(long streamBytes) {
        if (copy != null && copy.size() == plainBytes() + streamBytes) {
            file.cache().keepWhole(framing, copy);
        }
    }

    private long plainBytes() {
        return framing.firstSlot() * file.format().size();
    }

    private @Nullable LogHeader firstLog(byte[] data, int from, int end) {
        BlockFormat format = file.format();
        LogHeader first = null;
        for (int at = from; first == null && at + format.size() <= end; at += format.size()) {
            first = RedoBlock.isValid(format.at(data, at)) ? LogHeader.of(format.at(data, at), List.of()) : null;
        }
        return first;
    }
}
