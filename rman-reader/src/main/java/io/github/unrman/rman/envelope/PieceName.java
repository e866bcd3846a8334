package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.HeaderTime;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A name made by RMAN's {@code %U}. Source: five published names, with the stamps of their sets.
 *
 * @param set eight characters, of which the last six are the low 30 bits of the set's stamp in base 32
 */
public record PieceName(String set, int number) {
    private static final int STAMP_MASK = (1 << 30) - 1;
    private static final int RADIX = 32;

    private static final class Syntax {
        static final Pattern UNIQUE = Pattern.compile(
                "(?<![0-9a-z])([0-9a-v]{8})(?:_\\d{1,9})?_(\\d{1,5})_([1-4])(?:\\.(?:bkp|bak|bck|rman|gz|zst|xz|lz4|bz2))*$");
    }

    public static @Nullable PieceName parse(String name) {
        if (name.indexOf('_') < 0) {
            return null;
        }
        Matcher match = Syntax.UNIQUE.matcher(name.toLowerCase(Locale.ROOT));
        return match.find() ? new PieceName(match.group(1), Integer.parseInt(match.group(2))) : null;
    }

    LocalDateTime time(LocalDateTime nearby) {
        long stamp = Integer.parseInt(set.substring(2), RADIX);
        while (HeaderTime.of(stamp + STAMP_MASK / 2).isBefore(nearby)) {
            stamp += STAMP_MASK + 1;
        }
        return HeaderTime.of(stamp);
    }

    /** The offset of the word in a header that agrees with this name, or -1. */
    int stampOffset(Block header) {
        int stamp = Integer.parseInt(set.substring(2), RADIX);
        for (int at = CacheHeader.SIZE; at <= header.size() - Integer.BYTES; at++) {
            if ((header.i32(at) & STAMP_MASK) == stamp) {
                return at;
            }
        }
        return -1;
    }
}
