package io.github.unrman.cli;

import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import io.github.unrman.Segment;
import io.github.unrman.SegmentInfo;
import io.github.unrman.cli.terminal.Grid;
import io.github.unrman.cli.terminal.Shell;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "With no dictionary: list object ids, with guessed columns and sample rows.", footer = """
                  unrman segments users01.dbf
                  unrman segments /backup --object-id 20962 -n 10
                """)
final class SegmentsCommand extends BackupCommand {
    private static final int MAX_SAMPLE_ROWS = 100;
    private static final String ENCRYPTED = "encrypted";
    private static final Set<String> ORACLE_TABLESPACES = Set.of("SYSTEM", "SYSAUX");

    /**
     * What is printed of a segment.
     *
     * @param sampleFault why no rows could be shown, if so
     */
    public record Listing(
            SegmentInfo segment,
            @Nullable Preview sample,
            @Nullable String sampleFault,
            @Nullable String command) {}

    @Option(names = "--object-id", paramLabel = "N", description = "Only the segments with this id.")
    @Nullable
    Long objectId;

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            description = "How many sample rows, which are shown as stored. Default: 3.")
    int sampleRows = 3;

    @Option(names = "--charset", paramLabel = "NAME", description = "The character set of text. Default: AL32UTF8.")
    @Nullable
    String charset;

    @Option(names = "--salvage", description = "Read on past damage.")
    boolean salvage;

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        if (sampleRows < 0 || sampleRows > MAX_SAMPLE_ROWS) {
            throw Refusal.usage("--rows takes 0 to " + MAX_SAMPLE_ROWS + " here; use head or export for more");
        }
        try (OracleBackup backup =
                sources.open(options.charset(charset).salvage(salvage).asStored(true))) {
            List<Segment> all = backup.segments();
            List<Segment> named = all.stream()
                    .filter(segment -> objectId == null || segment.info().objectId() == objectId)
                    .toList();
            List<Segment> segments = named.isEmpty()
                    ? all.stream().filter(SegmentsCommand::isEncrypted).toList()
                    : named;
            if (segments.isEmpty() && objectId != null) {
                throw Refusal.of(
                        Reason.MISSING,
                        "no block of object " + objectId + " is in the sources",
                        Remedy.omit(Setting.OBJECT_ID));
            }
            Map<Long, Long> sharingId = segments.stream()
                    .collect(Collectors.groupingBy(segment -> segment.info().objectId(), Collectors.counting()));
            List<Listing> listings = new ArrayList<>();
            for (Segment segment : segments) {
                listings.add(list(segment, sharingId.getOrDefault(segment.info().objectId(), 0L) > 1));
            }
            print(listings, () -> print(listings, terminal), terminal);
            return segments.stream().anyMatch(SegmentsCommand::isEncrypted) ? ExitCode.PARTIAL : ExitCode.DONE;
        }
    }

    private static boolean isEncrypted(Segment segment) {
        return segment.info().kind().equals(ENCRYPTED);
    }

    private Listing list(Segment found, boolean idIsShared) {
        SegmentInfo segment = found.info();
        if (segment.columns().isEmpty()) {
            return new Listing(segment, null, null, null);
        }
        Integer datafile = idIsShared ? segment.datafile() : null;
        String command = exportCommand(segment, datafile);
        if (objectId == null && ORACLE_TABLESPACES.contains(segment.tablespace())) {
            String reason = "Oracle's own tablespaces hold password hashes and keys. Ask with --object-id";
            return new Listing(segment, null, reason, command);
        }
        try {
            Scan sample = found.table().scan(new ScanOptions().limit(sampleRows).badValuesAsNull(true));
            return new Listing(segment, Preview.of(sample, false), null, command);
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return new Listing(segment, null, Flags.message(e), command);
        }
    }

    private String exportCommand(SegmentInfo segment, @Nullable Integer datafile) {
        List<String> words = new ArrayList<>(List.of(System.getProperty("unrman.command", "unrman"), "export"));
        words.addAll(sources.arguments());
        words.addAll(SourceOptions.option("--charset", charset));
        words.addAll(salvage || !segment.live() ? List.of("--salvage") : List.of());
        words.addAll(SourceOptions.option("--object-id", segment.objectId()));
        words.addAll(SourceOptions.option("--datafile", datafile));
        words.addAll(SourceOptions.option("--columns", segment.columns()));
        String file = "object-" + segment.objectId() + (datafile == null ? "" : "-" + datafile) + ".parquet";
        words.addAll(SourceOptions.option("-o", file));
        return Shell.command(words);
    }

    private static void print(List<Listing> listings, Terminal terminal) {
        Grid grid = new Grid("OBJECT ID", "KIND", "DATAFILE", "TABLESPACE", "BLOCKS", "ROWS", "NOTES")
                .alignRight(0, 2, 4, 5);
        for (Listing listing : listings) {
            SegmentInfo segment = listing.segment();
            grid.add(
                    segment.kind().equals(ENCRYPTED) ? "-" : Long.toString(segment.objectId()),
                    segment.kind(),
                    Integer.toString(segment.datafile()),
                    segment.tablespace(),
                    Words.number(segment.blocks()),
                    segment.kind().equals("table") ? Words.number(segment.rows()) : "-",
                    Objects.toString(segment.remark(), ""));
        }
        grid.print(terminal, "");
        for (Listing listing : listings) {
            if (listing.command() != null) {
                terminal.print("");
                terminal.print(
                        Style.HEADING,
                        "Object " + listing.segment().objectId() + ", "
                                + Words.count(listing.segment().rows(), "row") + " as stored, with guessed types:");
                if (listing.sample() == null) {
                    terminal.print(Style.PLAIN, "  No sample: " + listing.sampleFault());
                } else if (!listing.sample().rows().isEmpty()) {
                    listing.sample().print(terminal, "  ");
                }
                terminal.print("  " + listing.command());
            }
        }
    }
}
