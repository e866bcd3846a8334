package io.github.unrman.cli;

import io.github.unrman.model.Refusal;
import java.io.File;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** Translates FastBCP's command line for RMAN backups into ours. */
final class FastBcp {
    private static final Set<String> FLAGS = Set.of("--timestamped", "--noheader", "--nobanner", "--merge", "--quotes");

    /** Each option, and then its other names. */
    private static final List<List<String>> OPTIONS = Stream.of(("--connectiontype -C, --server -S, --database -I,"
                            + " --sourceschema -s, --sourcetable -T, --query -q, --fileinput -F, --directory -D,"
                            + " --fileoutput -o, --timestamped -x, --parquetcompression, --delimiter -d, --noheader -h,"
                            + " --parallelmethod --method -m, --paralleldegree --degree -p, --merge -M, --runid,"
                            + " --loglevel, --nobanner, --license, --dateformat, --decimalseparator, --quotes, --boolformat,"
                            + " --encoding")
                    .split(", ", -1))
            .map(names -> List.of(names.split(" ", -1)))
            .toList();

    private final Map<String, String> theirs = new HashMap<>();
    private final List<String> ours = new ArrayList<>(List.of("export"));

    private FastBcp(Deque<String> args) {
        while (!args.isEmpty()) {
            String[] word = args.remove().split("=", 2);
            if (word.length == 2) {
                args.push(word[1]);
            }
            String option = theirName(word[0]);
            if (option == null) {
                takeOurs(word[0], args);
            } else if (theirs.put(option, FLAGS.contains(option) ? flag(args) : value(word[0], args)) != null) {
                throw Refusal.usage(option + " is given twice");
            }
        }
    }

    /** Whether these arguments, which name no command, name sources as FastBCP does. */
    static boolean isMeant(String[] args) {
        return Stream.of(args)
                .map(word -> theirName(word.split("=", 2)[0]))
                .anyMatch(name ->
                        "--connectiontype".equals(name) || "--server".equals(name) || "--database".equals(name));
    }

    /** The arguments of the {@code export} that does the same job. */
    static String[] translate(String[] args, LocalDateTime now) {
        FastBcp line = new FastBcp(new ArrayDeque<>(List.of(args)));
        line.requireOneOf("--connectiontype", "backup_rman");
        line.requireOneOf("--parallelmethod", "None", "Physical");
        line.requireOneOf("--parquetcompression", "Zstd", "Snappy", "Gzip", "Lz4", "None");
        line.addTable();
        line.addOutput(now);
        line.addThreads();
        line.addSources();
        return line.ours.toArray(String[]::new);
    }

    private static @Nullable String theirName(String typed) {
        String name = typed.startsWith("--") ? typed.toLowerCase(Locale.ROOT) : typed;
        return OPTIONS.stream()
                .filter(names -> names.contains(name))
                .map(names -> names.get(0))
                .findFirst()
                .orElse(null);
    }

    /** Only long names are ours, since a letter may mean something else to FastBCP. No value is shown: it may be a password. */
    private void takeOurs(String name, Deque<String> args) {
        OptionSpec option = name.startsWith("--")
                ? Commands.parserFor("export")
                        .getSubcommands()
                        .values()
                        .iterator()
                        .next()
                        .getCommandSpec()
                        .findOption(name)
                : null;
        if (option == null) {
            throw Refusal.usage(
                    (name.startsWith("-")
                                    ? "the option " + name + " is not supported"
                                    : "a value has no option before it")
                            + ". Beside FastBCP's options for backup_rman, the long options of `unrman export --help` are taken");
        }
        ours.add(option.arity().min() == 0 ? name : name + "=" + value(name, args));
    }

    private static String value(String option, Deque<String> args) {
        if (args.isEmpty()) {
            throw Refusal.usage(option + " needs a value");
        }
        return args.remove();
    }

    private static String flag(Deque<String> args) {
        return !args.isEmpty() && args.element().strip().matches("(?i)true|false")
                ? args.remove().strip()
                : "true";
    }

    private void requireOneOf(String option, String... choices) {
        String value = theirs.getOrDefault(option, choices[0]).strip();
        if (Stream.of(choices).noneMatch(value::equalsIgnoreCase)) {
            throw Refusal.usage(option + " " + value + " is not supported; give " + String.join(" or ", choices));
        }
    }

    private void addTable() {
        if (Stream.of("--query", "--fileinput", "--sourcetable")
                        .filter(theirs::containsKey)
                        .count()
                > 1) {
            throw Refusal.usage("give only one of --sourcetable, --query and --fileinput");
        }
        String owner = theirs.get("--sourceschema");
        String table = theirs.get("--sourcetable");
        String file = theirs.get("--fileinput");
        if (owner != null && table == null) {
            throw Refusal.usage("--sourceschema needs --sourcetable. In a query, write OWNER.TABLE");
        }
        add("--table", owner == null ? table : owner + "." + table);
        add("--query", file == null ? theirs.get("--query") : TextFile.read(file, "--fileinput " + file));
    }

    private void addOutput(LocalDateTime now) {
        String folder = theirs.getOrDefault("--directory", "");
        String name = theirs.getOrDefault("--fileoutput", "");
        if (folder.contains("://")) {
            throw Refusal.usage("--directory must be a local or mounted folder, not a URL");
        }
        int dot = name.lastIndexOf('.') < 0 ? name.length() : name.lastIndexOf('.');
        String format = ours.stream()
                .filter(word -> word.startsWith("--format="))
                .map(word -> "." + word.substring("--format=".length()))
                .findFirst()
                .orElse(name.isEmpty() ? ".parquet" : name.substring(dot))
                .toLowerCase(Locale.ROOT);
        switch (format) {
            case ".parquet" -> add("--compression", theirs.get("--parquetcompression"));
            case ".csv", ".tsv" -> addCsvOptions();
            case ".jsonl", ".ndjson" -> {}
            default -> throw Refusal.usage("--fileoutput " + name + " must end in .parquet, .csv, .tsv or .jsonl");
        }
        if (Boolean.parseBoolean(theirs.get("--timestamped"))) {
            name = name.substring(0, dot)
                    + DateTimeFormatter.ofPattern("_yyyyMMddHHmmss", Locale.ROOT)
                            .format(now)
                    + name.substring(dot);
        }
        if (!(folder + name).isEmpty()) {
            add("--output", within(folder, name));
        }
    }

    private void addCsvOptions() {
        add("--delimiter", theirs.get("--delimiter"));
        add("--date-format", theirs.get("--dateformat"));
        add("--decimal-separator", theirs.get("--decimalseparator"));
        add("--encoding", theirs.get("--encoding"));
        String booleans = theirs.getOrDefault("--boolformat", "automatic");
        add("--booleans", booleans.strip().equalsIgnoreCase("automatic") ? null : booleans);
        if (Boolean.parseBoolean(theirs.get("--noheader"))) {
            ours.add("--no-header");
        }
        if (Boolean.parseBoolean(theirs.get("--quotes"))) {
            ours.add("--quote-text");
        }
    }

    private void addThreads() {
        String text = theirs.get("--paralleldegree");
        if (text != null && !text.strip().matches("-?\\d{1,6}")) {
            throw Refusal.usage("--paralleldegree " + text + " is no number of threads");
        } else if (text != null) {
            int degree = Integer.parseInt(text.strip());
            int cores = Runtime.getRuntime().availableProcessors();
            add("--threads", Integer.toString(degree < 0 ? Math.max(1, cores / -degree) : degree));
        }
    }

    private void addSources() {
        String folder = theirs.getOrDefault("--server", "");
        List<String> entries = Stream.of(theirs.getOrDefault("--database", "").split(";", -1))
                .filter(entry -> !entry.isBlank())
                .map(entry -> within(folder, entry.strip()))
                .toList();
        if (entries.isEmpty() && folder.isEmpty()) {
            throw Refusal.usage("name the backup pieces with --server DIR, --database LIST, or both");
        }
        ours.add("--");
        ours.addAll(entries.isEmpty() ? List.of(folder) : entries);
    }

    /** Unlike a Path, a File takes wildcards on any system. */
    private static String within(String folder, String path) {
        return folder.isEmpty() || new File(path).isAbsolute() ? path : new File(folder, path).getPath();
    }

    private void add(String option, @Nullable String value) {
        if (value != null) {
            ours.add(option + "=" + value);
        }
    }
}
