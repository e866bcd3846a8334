package io.github.unrman.redo.index;

import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the changes tell about containers. It is read only after the threads that write it have ended. */
public final class ContainerMap {
    private static final int UNKNOWN = -1;

    private static final int ROOT = 1;

    private final int[] ofFile = new int[1 << 16];
    private final boolean[] hasUndo = new boolean[1 << 16];

    /** By container and undo segment. */
    private final Set<Integer> undoSegments = ConcurrentHashMap.newKeySet();

    private final boolean[] usesRootUndo = new boolean[1 << 16];
    private final boolean[] isUndoFile = new boolean[1 << 16];

    ContainerMap() {
        Arrays.fill(ofFile, UNKNOWN);
    }

    void note(RedoRecord change) {
        int container = change.container();
        // Writing only what is new keeps the threads off each other's cache lines.
        if (ofFile[change.file()] != container) {
            ofFile[change.file()] = container;
        }
        if (change.isOnUndo() && !(isUndoFile[change.file()] && hasUndo[container])) {
            isUndoFile[change.file()] = true;
            hasUndo[container] = true;
        }
    }

    /** For a change to undo. It is costlier than {@link #note}, and needed only once for each class of block. */
    void noteSegment(RedoRecord change) {
        undoSegments.add(change.container() << 16 | change.undoSegment());
    }

    /** Says that one record changed data in one container and undo in another, or the same. */
    void notePair(int dataContainer, int undoContainer) {
        if (undoContainer == ROOT && dataContainer > ROOT && !usesRootUndo[dataContainer]) {
            usesRootUndo[dataContainer] = true;
        }
    }

    /** Whether the logs change undo in a datafile. */
    boolean isUndoFile(int file) {
        return isUndoFile[file];
    }

    /** Whether two datafiles are of one container, or the logs do not tell. */
    public boolean mayBeOne(int file, int other) {
        boolean valid = other >= 0 && other < ofFile.length;
        return valid && (ofFile[file] == ofFile[other] || ofFile[file] == UNKNOWN || ofFile[other] == UNKNOWN);
    }

    /** -1 if the logs do not change the file. */
    public int ofFile(int file) {
        return ofFile[file];
    }

    /**
     * The key of the slot of a transaction that changes this file. Without undo of its own a PDB shares the root's.
     *
     * @throws Refusal if the PDB seems to do both, as when it changed its undo mode
     */
    public long slotKey(int file, int undoSegment, int slot) {
        int container = Math.max(ofFile[file], 0);
        // A direct load's records hold no undo, so only its undo segment tells the container.
        boolean onlyInRoot = !undoSegments.contains(container << 16 | undoSegment)
                && undoSegments.contains(ROOT << 16 | undoSegment);
        if (hasUndo[container] && (usesRootUndo[container] || onlyInRoot)) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "the logs do not tell whether undo segment " + undoSegment + " is that of container " + container
                            + " or of the root, so it is not known whether a transaction there committed",
                    Remedy.ADD_LATER_BACKUP);
        }
        return IndexKeys.slot(hasUndo[container] || !hasUndo[ROOT] ? container : ROOT, undoSegment, slot);
    }
}
