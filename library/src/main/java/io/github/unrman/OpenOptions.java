package io.github.unrman;

import io.github.unrman.decoder.tde.MasterKeys;
import io.github.unrman.internal.files.CacheFolder;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.live.Drivers;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.index.Seeking;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which backup to read, and how. The defaults read the newest one, and give committed rows or a refusal. */
public final class OpenOptions extends OptionBuilder<OpenOptions> {

    /** The defaults. */
    public OpenOptions() {}

    /** The most threads to work on, or 0 for one to each core. A small heap allows fewer. No result depends on it. */
    public OpenOptions threads(int threads) {
        if (threads < 0) {
            throw Refusal.usage("the number of threads is " + threads + "; give 1 or more, or 0 for all cores");
        }
        return with(Option.THREADS, threads);
    }

    /** Who is to hear how far long jobs have come. */
    public OpenOptions progress(Progress progress) {
        return with(Option.PROGRESS, progress);
    }

    /** Where indexes of pieces are kept between runs, or null for nowhere. It is {@code $XDG_CACHE_HOME/unrman}. */
    public OpenOptions cacheFolder(@Nullable Path cacheFolder) {
        return with(Option.CACHE, CacheFolder.at(cacheFolder));
    }

    /** Indexes that were built elsewhere. They take the place of the cache folder. */
    public OpenOptions indexes(@Nullable Indexes indexes) {
        return with(Option.INDEXES, indexes == null ? null : indexes.store());
    }

    /** From which sizes pieces are sought in. Tests set it, as their pieces are small. */
    OpenOptions seeking(Seeking seeking) {
        return with(Option.SEEKING, seeking);
    }

    /** The database, where the sources hold several. */
    public OpenOptions dbid(@Nullable Long dbid) {
        return with(Option.DBID, dbid);
    }

    /**
     * The database by its name, where a clone has the same DBID. {@code NAME@SCN} also picks the incarnation with that
     * RESETLOGS SCN.
     */
    public OpenOptions database(@Nullable String name) {
        return with(Option.DATABASE, name);
    }

    /** The backup with this tag, in place of the newest. */
    public OpenOptions tag(@Nullable String tag) {
        return with(Option.TAG, tag);
    }

    /** The newest backup that is no later than this SCN. */
    public OpenOptions untilScn(@Nullable Long untilScn) {
        return with(Option.UNTIL_SCN, untilScn);
    }

    /** The newest backup that is no later than this time, on the database server's clock. */
    public OpenOptions untilTime(@Nullable LocalDateTime untilTime) {
        return with(Option.UNTIL_TIME, untilTime);
    }

    /** The committed rows and the columns of this moment, from the archived logs and the newest backup before it. */
    public OpenOptions asOf(@Nullable PointInTime asOf) {
        return with(Option.AS_OF, asOf == null ? null : asOf.target());
    }

    /** The only container to look in. */
    public OpenOptions pdb(@Nullable String container) {
        return with(Option.PDB, container);
    }

    /** Oracle's name for the character set that text is really in, where none is declared or the wrong one. */
    public OpenOptions charset(@Nullable String charset) {
        return with(Option.CHARSET, charset == null ? null : charset.strip().toUpperCase(Locale.ROOT));
    }

    /** Oracle's xmlparserv2 and JDBC driver, unless they are on the class path. Only binary XML of version 2 needs them. */
    public OpenOptions xmlParser(List<Path> jars) {
        return with(
                Repository.XML_PARSER,
                jars.stream().map(jar -> Drivers.locate(jar, "the XML parser")).toList());
    }

    /** Takes rows as the blocks hold them, committed or not, and reads no undo. */
    public OpenOptions asStored(boolean asStored) {
        return with(Option.AS_STORED, asStored);
    }

    /** Takes every intact row of damaged input, as stored, and lists what was lost. */
    public OpenOptions salvage(boolean salvage) {
        return with(Option.SALVAGE, salvage);
    }

    /** Takes the deleted rows that the blocks still list, as stored, in place of the live ones. */
    public OpenOptions deleted(boolean deleted) {
        return with(Option.DELETED, deleted);
    }

    /**
     * Local files, folders and globs of an older backup, whose dictionary stands in for one that is lost. Tables may have
     * changed since, so the rows are taken as stored.
     */
    public OpenOptions dictionary(List<String> sources) {
        return with(Option.DICTIONARY, List.copyOf(sources));
    }

    /**
     * The wallets whose master keys decrypt columns and tablespaces. Rows then come out decrypted, but {@link
     * OracleBackup#restore} still writes blocks as they are stored.
     */
    public OpenOptions wallets(List<Wallet> wallets) {
        return with(
                Option.WALLETS,
                wallets.isEmpty()
                        ? null
                        : MasterKeys.ofAll(
                                wallets.stream().map(wallet -> wallet.keys).toList()));
    }

    /** Lets outputs replace files, though never a backup. */
    public OpenOptions overwrite(boolean overwrite) {
        return with(Option.OVERWRITE, overwrite);
    }
}
