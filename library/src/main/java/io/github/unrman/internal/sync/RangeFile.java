package io.github.unrman.internal.sync;

import io.github.unrman.block.source.BlockRange;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A data file, with what its name says of it.
 *
 * @param range where its rows start
 * @param claims the digest of the table's claims in that range, when it was written
 * @param rows the digest of its rows
 */
record RangeFile(BlockRange range, long claims, long rows, LakeTable.DataFile file) {
    private static final Pattern NAME = Pattern.compile(
            "(?s).*/(\\d{1,9})-(\\d{1,10})-(\\d{1,10})-(\\p{XDigit}{1,16})-(\\p{XDigit}{1,16})\\.parquet");

    static String name(BlockRange range, long claims, long rows) {
        return range.file() + "-" + range.first() + "-" + (range.end() - 1) + "-" + Long.toHexString(claims) + "-"
                + Long.toHexString(rows) + ".parquet";
    }

    /** Null if the name is not one of ours. */
    static @Nullable RangeFile of(LakeTable.DataFile file) {
        Matcher name = NAME.matcher(file.location());
        if (!name.matches()) {
            return null;
        }
        long first = Long.parseLong(name.group(2));
        return new RangeFile(
                new BlockRange(Integer.parseInt(name.group(1)), first, Long.parseLong(name.group(3)) + 1 - first),
                Long.parseUnsignedLong(name.group(4), 16),
                Long.parseUnsignedLong(name.group(5), 16),
                file);
    }
}
