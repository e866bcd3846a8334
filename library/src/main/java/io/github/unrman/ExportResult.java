package io.github.unrman;

import io.github.unrman.model.Column;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that an export wrote.
 *
 * @param lobFolder where the LOBs went, if not into the file
 */
public record ExportResult(
        Path file,
        long bytes,
        List<Column> columns,
        ScanResult scan,
        @Nullable Path lobFolder) {}
