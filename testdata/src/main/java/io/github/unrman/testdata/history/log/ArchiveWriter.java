package io.github.unrman.testdata.history.log;

import io.github.unrman.testdata.history.cache.Clock;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.RedoRecord;
import io.github.unrman.testdata.storage.DatabaseIdentity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Writes a history's records as archived logs. {@code journal} is any of the tables' container. */
public record ArchiveWriter(
        DatabaseIdentity database, Journal journal, LogSwitches switches, long seed, boolean checksums) {
    private static final int OTHER_BATCH_BYTES = 1 << 20;

    /** Spreads about {@code otherBytes} of redo on other tables evenly over the SCNs. */
    public List<ArchivedLog> write(Path folder, long otherBytes, int otherUndoContainer) {
        List<ArchivedLog> logs = switches.logsIn(folder);
        SplittableRandom random = new SplittableRandom(seed);
        OtherWork other = new OtherWork(
                journal,
                otherUndoContainer,
                otherBytes,
                logs.stream().mapToLong(log -> log.nextScn() - log.firstScn()).sum());
        try {
            Files.createDirectories(folder);
            for (ArchivedLog log : logs) {
                write(log, other, random);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return logs;
    }

    /** Writes one log, whatever the switches say. */
    public void write(ArchivedLog log) {
        try {
            write(log, new OtherWork(journal, 0, 0, 1), new SplittableRandom(seed + log.sequence()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(ArchivedLog log, OtherWork other, SplittableRandom random) throws IOException {
        Clock clock = journal.clock();
        Map<Long, List<RedoRecord>> byScn = journal.records().stream()
                .filter(record -> record.thread() == log.thread())
                .collect(Collectors.groupingBy(RedoRecord::scn));
        LogHeader header =
                new LogHeader(journal.dialect(), database, log, clock.at(log.firstScn()), clock.at(log.nextScn()));
        try (LogFile file = new LogFile(header, checksums)) {
            List<RedoRecord> batch = new ArrayList<>();
            for (long scn = log.firstScn(); scn < log.nextScn(); scn++) {
                batch.addAll(byScn.getOrDefault(scn, List.of()));
                other.passScn();
                // A batch's time is the commit time of its transactions, so none runs into the next second.
                boolean ends = scn + 1 == log.nextScn()
                        || scn == clock.lastScnOf(clock.at(scn).time())
                        || other.due()
                        || random.nextInt(12) == 0;
                if (ends && !batch.isEmpty()) {
                    file.write(inStrands(batch, random), clock.at(batch.get(0).scn()));
                    batch.clear();
                }
                while (other.due()) {
                    file.write(other.transactions(log.thread(), scn, OTHER_BATCH_BYTES), clock.at(scn));
                }
            }
        }
    }

    /** Oracle writes one strand of its log buffer after another. Only order in a strand tells equal sub-SCNs apart. */
    private static List<RedoRecord> inStrands(List<RedoRecord> records, SplittableRandom random) {
        List<RedoRecord> first = new ArrayList<>();
        List<RedoRecord> second = new ArrayList<>();
        List<RedoRecord> strand = first;
        for (int i = 0; i < records.size(); i++) {
            RedoRecord record = records.get(i);
            if (i == 0
                    || record.scn() != records.get(i - 1).scn()
                    || record.subScn() != records.get(i - 1).subScn()) {
                strand = random.nextInt(3) == 0 ? second : first;
            }
            strand.add(record);
        }
        first.addAll(second);
        return first;
    }
}
