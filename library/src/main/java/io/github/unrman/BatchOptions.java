package io.github.unrman;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which tables a batch exports, and how. By default these are all that are not part of Oracle itself, as Parquet. Names
 * follow Oracle's rules: unquoted means upper case.
 */
public final class BatchOptions {
    List<String> schemas = List.of();
    List<String> tables = List.of();
    ScanOptions scan = new ScanOptions();
    Format format = Format.PARQUET;
    long maxFileBytes = Long.MAX_VALUE;
    boolean resume;
    boolean hashSources = true;

    @Nullable
    Path manifest;

    /** Only these owners' tables. Each entry is {@code [PDB.]OWNER}, or several with commas between them. */
    public BatchOptions schemas(List<String> schemas) {
        this.schemas = List.copyOf(schemas);
        return this;
    }

    /**
     * Only the tables that fit one of these patterns. Each entry is {@code [[PDB.]OWNER.]NAME}, or several with commas
     * between them. Outside double quotes, {@code *} and {@code %} stand for any text, and {@code ?} for one character.
     */
    public BatchOptions tables(List<String> patterns) {
        tables = List.copyOf(patterns);
        return this;
    }

    /** How to read every table. These options may name no column or partition, and set no limit. */
    public BatchOptions scan(ScanOptions scan) {
        this.scan = scan;
        return this;
    }

    /** The kind of file to write. */
    public BatchOptions format(Format format) {
        this.format = format;
        return this;
    }

    /** Splits large tables, as {@link Scan#export(Path, Format, long)} does. */
    public BatchOptions maxFileBytes(long bytes) {
        maxFileBytes = bytes;
        return this;
    }

    /** Keeps the tables that an earlier run with the same sources and options finished. */
    public BatchOptions resume(boolean resume) {
        this.resume = resume;
        return this;
    }

    /** Whether the manifest lists the sources with their digests, for which each is read whole. By default it does. */
    public BatchOptions hashSources(boolean hashSources) {
        this.hashSources = hashSources;
        return this;
    }

    /** The manifest to write, or null for {@code manifest.json} in the batch's folder. */
    public BatchOptions manifest(@Nullable Path manifest) {
        this.manifest = manifest;
        return this;
    }
}
