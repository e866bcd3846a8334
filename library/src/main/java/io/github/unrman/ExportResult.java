package io.github.unrman;

import io.github.unrman.model.Column;
import java.nio.file.Path;
import java.util.List;

/** A file that an export wrote. */
public record ExportResult(Path file, long bytes, List<Column> columns, ScanResult scan) {}
