package io.github.unrman.cli;

import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Wallet;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files to read, and which backup among them. */
final class SourceOptions {
    private static final int ORDER = 50;

    @Parameters(
            paramLabel = "SOURCE",
            arity = "0..*",
            description = "A file, folder, glob or s3://BUCKET/PREFIX of backup pieces, image copies or datafiles.")
    List<String> sources = new ArrayList<>();

    @Option(names = "--dbid", paramLabel = "N", order = ORDER, description = "The database, where there are several.")
    @Nullable
    Long dbid;

    @Option(
            names = "--database",
            paramLabel = "NAME",
            order = ORDER,
            description = "The database by name, or NAME@SCN for one of its incarnations.")
    @Nullable
    String database;

    @Option(
            names = "--tag",
            paramLabel = "TAG",
            order = ORDER,
            description = "The backup with this tag, not the newest.")
    @Nullable
    String tag;

    @Option(
            names = "--until",
            paramLabel = "TIME|SCN",
            order = ORDER,
            description =
                    "The newest backup up to this SCN, or this time on the server's clock, as 2026-03-31, 31-MAR-26 or yesterday, with or without 23:00. A date alone means the end of that day.")
    @Nullable
    String until;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = ORDER,
            description = "The most threads to use. Default: one to each core.")
    int threads;

    @Option(
            names = Wallets.WALLET,
            paramLabel = "PATH",
            order = ORDER,
            description =
                    "An ewallet.p12 or cwallet.sso, or their folder, to decrypt columns and tablespaces. Repeat it for several.")
    List<Path> walletPaths = new ArrayList<>();

    @Option(
            names = Wallets.PASSWORD_FILE,
            paramLabel = "FILE",
            order = ORDER,
            description = "A file whose first line is the wallet's password. Without it, that is in " + Wallets.VARIABLE
                    + " or asked for.")
    List<Path> walletPasswordFiles = new ArrayList<>();

    private @Nullable List<Wallet> wallets;

    OracleBackup open(OpenOptions given) {
        if (sources.isEmpty()) {
            throw Refusal.usage("name a SOURCE: a file, folder or glob of the backup");
        }
        OpenOptions options = withWallets(given.copy())
                .threads(threads)
                .dbid(dbid)
                .database(database)
                .tag(tag);
        if (until != null) {
            Moment moment = Moment.parse("--until", until);
            if (moment.scn() != null && moment.time() != null && readingsDiffer(moment.scn(), moment.time(), options)) {
                throw moment.ambiguity();
            }
            options = options.untilScn(moment.scn()).untilTime(moment.scn() == null ? moment.time() : null);
        }
        return OracleBackup.open(sources, options);
    }

    /** They are opened once, so that no password is asked for twice. */
    OpenOptions withWallets(OpenOptions options) {
        if (walletPaths.isEmpty() && walletPasswordFiles.isEmpty()) {
            return options;
        }
        if (wallets == null) {
            wallets = Wallets.open(walletPaths, walletPasswordFiles);
        }
        return options.wallets(wallets);
    }

    /** Whether any copy of a datafile is within one of the limits and beyond the other. */
    private boolean readingsDiffer(long scn, LocalDateTime time, OpenOptions options) {
        try (OracleBackup all = OracleBackup.open(sources, options)) {
            return all.contents().databases().stream()
                    .filter(database -> dbid == null || database.dbid() == dbid)
                    .flatMap(database -> database.backups().stream())
                    .flatMap(backup -> backup.datafiles().stream())
                    .anyMatch(file -> (file.scn() > scn) != file.time().isAfter(time));
        }
    }

    /** The arguments that name the same backup to another command. */
    List<String> arguments() {
        List<String> words = new ArrayList<>();
        for (String source : sources) {
            words.add(source.startsWith("-") ? "./" + source : source);
        }
        words.addAll(option("--dbid", dbid));
        words.addAll(option("--database", database));
        words.addAll(option("--tag", tag));
        words.addAll(option("--until", until));
        walletPaths.forEach(path -> words.addAll(option(Wallets.WALLET, path)));
        walletPasswordFiles.forEach(path -> words.addAll(option(Wallets.PASSWORD_FILE, path)));
        return words;
    }

    static List<String> option(String name, @Nullable Object value) {
        return value == null ? List.of() : List.of(name, value.toString());
    }
}
