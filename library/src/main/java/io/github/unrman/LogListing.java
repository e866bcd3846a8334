package io.github.unrman;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.redo.log.FoundLogs;
import io.github.unrman.redo.log.LogCatalog;
import io.github.unrman.redo.log.RedoLog;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells what the archived logs reach. */
final class LogListing {
    private LogListing() {}

    /** One entry for each incarnation of each database. */
    static List<Contents.Logs> of(FoundLogs all) {
        Map<List<Long>, LogHeader> incarnations = new LinkedHashMap<>();
        all.sound().stream()
                .map(RedoLog::header)
                .sorted(Comparator.comparingLong(LogHeader::dbid).thenComparingLong(LogHeader::resetlogsId))
                .forEach(header -> incarnations.putIfAbsent(List.of(header.dbid(), header.resetlogsId()), header));
        List<Contents.Logs> listed = new ArrayList<>();
        for (LogHeader header : incarnations.values()) {
            LogCatalog logs = new LogCatalog(all, header.dbid(), header.resetlogsId(), new BitSet());
            List<Contents.Reach> reaches = logs.spans().stream()
                    .map(span -> new Contents.Reach(
                            span.first().scn(),
                            span.first().time(),
                            span.last().scn(),
                            span.last().time(),
                            span.obstacle()))
                    .toList();
            listed.add(new Contents.Logs(
                    header.dbid(),
                    header.databaseName(),
                    header.resetlogsScn(),
                    logs.logs().size(),
                    reaches));
        }
        return listed;
    }
}
