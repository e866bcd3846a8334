package io.github.unrman;

import org.jspecify.annotations.Nullable;

/**
 * A segment, as its blocks alone show it.
 *
 * @param objectId the data object id that its blocks carry
 * @param kind {@code table}, {@code index} or {@code lob}; or {@code encrypted}, with the object id 0, for all that a
 *     datafile hides for lack of a wallet
 * @param datafile the absolute number of the file that holds its header
 * @param rows a table's rows as stored, committed or not
 * @param columns a guess from the stored bytes, in DDL; empty if it holds no rows
 * @param live false if its space has been given back, as after a purge or a truncation
 * @param remark what keeps a plain export from reading it
 */
public record SegmentInfo(
        long objectId,
        String kind,
        int datafile,
        String tablespace,
        long blocks,
        long rows,
        String columns,
        boolean live,
        @Nullable String remark) {}
