package io.github.unrman.benchmarks.run;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        description = "Times unrman and its peers in turn on the same rows, checks that they agree, and prints ratios.",
        footer = "%nIt exits 1 if a run fails, outputs differ or a ratio misses what it must reach.",
        showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class Run implements Callable<Integer> {
    @Parameters(
            paramLabel = "SECTION",
            description = "Any of ${COMPLETION-CANDIDATES}.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    private Set<Section> sections = EnumSet.allOf(Section.class);

    @Option(names = "--rows", paramLabel = "N", description = "Rows of the main table. All other sizes follow it.")
    private long rows = Bench.USUAL_ROWS;

    @Option(names = "--tries", paramLabel = "N", description = "Each figure of ours is the best of this many.")
    private int tries = 3;

    @Option(names = "--shapes", paramLabel = "REGEX", description = "Only the shapes with this in their name.")
    private Pattern shapes = Pattern.compile(".*");

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated data is kept between runs.")
    private Path data = Bench.ROOT.resolve("benchmarks/target/data");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("unused") // picocli reads it
    private boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Run())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        if (rows < Bench.FEWEST_ROWS || tries < 1) {
            System.err.println("benchmarks/run: give at least " + Bench.FEWEST_ROWS + " rows and 1 try");
            return 2;
        }
        Report report = new Report();
        try (Bench bench = new Bench(data, rows, tries, shapes, report)) {
            // The launcher builds the program and its class archive on first use.
            bench.unrman("--version").run();
            for (Section section : sections) {
                report.attempt(section.toString(), () -> section.run(bench));
            }
        }
        System.out.print(report.text(rows, tries));
        return report.passed() ? 0 : 1;
    }
}
