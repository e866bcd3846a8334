package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The marker that follows a transaction's first change: 5.19 for a session's first transaction, 5.20 for its later
 * ones. Both are seen in an archived log of Oracle 23ai; OpenLogReplicator names their fields.
 */
public final class SessionInfo {
    private static final int FIRST = 0x0513;
    private static final int LATER = 0x0514;
    private static final int LOGIN_IN_FIRST = 2;
    private static final int LOGIN_IN_LATER = 7;

    private SessionInfo() {}

    /** The user who logged in, or null if the change is no such marker or names none. */
    public static @Nullable String loginUser(RedoRecord change) {
        if (change.isEncrypted() || (change.operation() != FIRST && change.operation() != LATER)) {
            return null;
        }
        List<Block> fields = change.fields();
        int field = change.operation() == FIRST ? LOGIN_IN_FIRST : LOGIN_IN_LATER;
        Block name = field < fields.size() ? fields.get(field) : null;
        return name == null || name.size() == 0
                ? null
                : new String(name.data(), name.offset(), name.size(), StandardCharsets.UTF_8);
    }
}
