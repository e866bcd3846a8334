package io.github.unrman;

import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which backup to read, and how. The defaults read the newest one, and give committed rows or a refusal. */
public final class OpenOptions {
    int threads;
    Progress progress = Progress.NONE;

    @Nullable
    Path cacheFolder = defaultCacheFolder();

    @Nullable
    Indexes indexes;

    @Nullable
    Long dbid;

    @Nullable
    String tag;

    @Nullable
    Long untilScn;

    @Nullable
    LocalDateTime untilTime;

    @Nullable
    String container;

    @Nullable
    String charset;

    @Nullable
    PointInTime asOf;

    List<String> dictionary = List.of();
    boolean asStored;
    boolean salvage;
    boolean deleted;
    boolean overwrite;

    /** The most threads to work on, or 0 for one to each core. A small heap allows fewer. No result depends on it. */
    public OpenOptions threads(int threads) {
        if (threads < 0) {
            throw Refusal.usage("the number of threads is " + threads + "; give 1 or more, or 0 for all cores");
        }
        this.threads = threads;
        return this;
    }

    /** Who is to hear how far long jobs have come. */
    public OpenOptions progress(Progress progress) {
        this.progress = progress;
        return this;
    }

    /** Where indexes of pieces are kept between runs, or null for nowhere. It is {@code $XDG_CACHE_HOME/unrman}. */
    public OpenOptions cacheFolder(@Nullable Path cacheFolder) {
        this.cacheFolder = cacheFolder;
        return this;
    }

    /** Indexes that were built elsewhere. They take the place of the cache folder. */
    public OpenOptions indexes(@Nullable Indexes indexes) {
        this.indexes = indexes;
        return this;
    }

    /** The database, where the sources hold several. */
    public OpenOptions dbid(@Nullable Long dbid) {
        this.dbid = dbid;
        return this;
    }

    /** The backup with this tag, in place of the newest. */
    public OpenOptions tag(@Nullable String tag) {
        this.tag = tag;
        return this;
    }

    /** The newest backup that is no later than this SCN. */
    public OpenOptions untilScn(@Nullable Long untilScn) {
        this.untilScn = untilScn;
        return this;
    }

    /** The newest backup that is no later than this time, on the database server's clock. */
    public OpenOptions untilTime(@Nullable LocalDateTime untilTime) {
        this.untilTime = untilTime;
        return this;
    }

    /** The committed rows and the columns of this moment, from the archived logs and the newest backup before it. */
    public OpenOptions asOf(@Nullable PointInTime asOf) {
        this.asOf = asOf;
        return this;
    }

    /** The only container to look in. */
    public OpenOptions pdb(@Nullable String container) {
        this.container = container;
        return this;
    }

    /** Oracle's name for the character set that text is really in, where none is declared or the wrong one. */
    public OpenOptions charset(@Nullable String charset) {
        this.charset = charset;
        return this;
    }

    /** Takes rows as the blocks hold them, committed or not, and reads no undo. */
    public OpenOptions asStored(boolean asStored) {
        this.asStored = asStored;
        return this;
    }

    /** Takes every intact row of damaged input, as stored, and lists what was lost. */
    public OpenOptions salvage(boolean salvage) {
        this.salvage = salvage;
        return this;
    }

    /** Takes the deleted rows that the blocks still list, as stored, in place of the live ones. */
    public OpenOptions deleted(boolean deleted) {
        this.deleted = deleted;
        return this;
    }

    /**
     * Local files, folders and globs of an older backup, whose dictionary stands in for one that is lost. Tables may have
     * changed since, so the rows are taken as stored.
     */
    public OpenOptions dictionary(List<String> sources) {
        dictionary = List.copyOf(sources);
        return this;
    }

    /** Lets outputs replace files, though never a backup. */
    public OpenOptions overwrite(boolean overwrite) {
        this.overwrite = overwrite;
        return this;
    }

    /** The XDG rules pass over a value that is not an absolute path, and Java's home is "?" for an unknown user. */
    private static @Nullable Path defaultCacheFolder() {
        Map<String, String> environment = System.getenv();
        Path base = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
        if (!base.isAbsolute()) {
            base = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".cache");
        }
        return base.isAbsolute() ? base.resolve("unrman") : null;
    }
}
