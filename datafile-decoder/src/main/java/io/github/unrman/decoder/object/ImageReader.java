package io.github.unrman.decoder.object;

import io.github.unrman.decoder.value.UnreadableValue;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the packed image of a collection or object. Each image must end exactly where its length says, which proves
 * that it is of the given type's shape. Sources: real values of 19c and 23ai, and python-oracledb.
 */
final class ImageReader {
    static final int PICKLED = 0x80;
    static final int IN_LOB = 0x10;
    private static final int COLLECTION = 0x08;
    private static final int NO_PREFIX = 0x04;
    private static final int VERSION = 1;

    private static final int MAX_SHORT_LENGTH = 245;
    private static final int NULL_OBJECT = 0xFD;
    private static final int LONG_LENGTH = 0xFE;
    private static final int NULL = 0xFF;

    private final byte[] data;
    private final PartWriter out;
    private int at;
    private int end;

    private ImageReader(byte[] data, int offset, int length, PartWriter out) {
        this.data = data;
        this.out = out;
        at = offset;
        end = offset + length;
    }

    /** A column that can overflow into a LOB has one more byte before the image. */
    static void read(UserType type, byte[] data, int offset, int length, PartWriter out) {
        int lead = length > 1 && (data[offset] & 0xFF) == PICKLED && (data[offset + 1] & PICKLED) != 0 ? 1 : 0;
        new ImageReader(data, offset + lead, length - lead, out).image(type, length - lead);
    }

    private void image(UserType type, int length) {
        int outerEnd = end;
        end = at + length;
        int flags = next();
        boolean collection = type.form() != Form.OBJECT;
        if ((flags & IN_LOB) != 0) {
            throw new UnreadableValue("keeps a collection in a LOB, in a layout that is not known", null);
        }
        require((flags & ~NO_PREFIX) == (collection ? PICKLED | COLLECTION : PICKLED));
        require(next() == VERSION && length(next()) == length);
        if ((flags & NO_PREFIX) == 0) {
            skip(length(next()));
        }
        if (collection) {
            elements(type.members().get(0).type().userType());
        } else {
            attributes(type);
        }
        require(at == end);
        end = outerEnd;
    }

    private void elements(@Nullable UserType element) {
        require(next() == 0);
        int count = length(next());
        out.head(count);
        for (int i = 0; i < count; i++) {
            item(element);
        }
    }

    private void attributes(UserType type) {
        out.head(0);
        for (UserType.Member member : type.members()) {
            UserType inner = member.type().userType();
            require(at < end);
            if (inner != null && inner.form() == Form.OBJECT && (data[at] & 0xFF) != NULL_OBJECT) {
                attributes(inner);
            } else {
                item(inner);
            }
        }
    }

    /** A scalar if the type is null, and otherwise a whole image. */
    private void item(@Nullable UserType type) {
        int first = next();
        if (first == NULL || (type != null && first == NULL_OBJECT)) {
            out.absent(type);
            return;
        }
        int length = length(first);
        require(length <= end - at);
        if (type != null) {
            image(type, length);
        } else if (length == 0) {
            out.absent(null);
        } else {
            out.leaf(data, skip(length), length);
        }
    }

    private int length(int first) {
        if (first != LONG_LENGTH) {
            require(first <= MAX_SHORT_LENGTH);
            return first;
        }
        int length = ByteBuffer.wrap(data).getInt(skip(Integer.BYTES));
        require(length >= 0);
        return length;
    }

    private int next() {
        return data[skip(1)] & 0xFF;
    }

    private int skip(int bytes) {
        require(bytes <= end - at);
        at += bytes;
        return at - bytes;
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new UnreadableValue("is not a packed image of its type", null);
        }
    }
}
