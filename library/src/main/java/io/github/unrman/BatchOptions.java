package io.github.unrman;

import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which tables a batch exports, and how. By default these are all that are not part of Oracle itself, as Parquet. Names
 * follow Oracle's rules: unquoted means upper case.
 */
public final class BatchOptions extends OptionBuilder<BatchOptions> {
    private ScanOptions scan = new ScanOptions();

    /** The defaults. */
    public BatchOptions() {}

    /** Only these owners' tables. Each entry is {@code [PDB.]OWNER}, or several with commas between them. */
    public BatchOptions schemas(List<String> schemas) {
        return with(Option.SCHEMAS, List.copyOf(schemas));
    }

    /**
     * Only the tables that fit one of these patterns. Each entry is {@code [[PDB.]OWNER.]NAME}, or several with commas
     * between them. Outside double quotes, {@code *} and {@code %} stand for any text, and {@code ?} for one character.
     */
    public BatchOptions tables(List<String> patterns) {
        return with(Option.TABLES, List.copyOf(patterns));
    }

    /** Leaves out the tables that fit one of these patterns, which are as for {@link #tables}. */
    public BatchOptions skip(List<String> patterns) {
        return with(Option.SKIP, List.copyOf(patterns));
    }

    /** Writes each table that has this column as {@link Scan#exportPartitioned} does; or null for none. */
    public BatchOptions partitionBy(@Nullable String key) {
        return with(Option.PARTITION_BY, key);
    }

    /** How to read every table. These options may select no columns, partitions or rows. */
    public BatchOptions scan(ScanOptions scan) {
        this.scan = scan;
        return this;
    }

    /** The kind of file to write. */
    public BatchOptions format(Format format) {
        return with(Option.FORMAT, format.output());
    }

    /** Splits large tables, as {@link Scan#export(Path, Format, long)} does. */
    public BatchOptions maxFileBytes(long bytes) {
        return with(Option.MAX_FILE_BYTES, bytes);
    }

    /** Keeps the tables that an earlier run with the same sources and options finished. */
    public BatchOptions resume(boolean resume) {
        return with(Option.RESUME, resume);
    }

    /** Whether the manifest lists the sources with their digests, for which each is read whole. By default it does. */
    public BatchOptions hashSources(boolean hashSources) {
        return with(Option.HASH_SOURCES, hashSources);
    }

    /** The manifest to write, or null for {@code manifest.json} in the batch's folder. */
    public BatchOptions manifest(@Nullable Path manifest) {
        return with(Option.MANIFEST, manifest == null ? null : LocalDestination.nameOf(manifest));
    }

    @Override
    public BatchOptions copy() {
        return super.copy().scan(scan.copy());
    }

    Options options() {
        return scan.options.and(options);
    }
}
