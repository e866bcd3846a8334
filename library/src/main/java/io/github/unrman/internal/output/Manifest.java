package io.github.unrman.internal.output;

import io.github.unrman.ExportResult;
import io.github.unrman.Json;
import io.github.unrman.Progress;
import io.github.unrman.ScanResult;
import io.github.unrman.Version;
import io.github.unrman.internal.files.AtomicFile;
import io.github.unrman.internal.files.IoFailure;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.files.Outputs;
import io.github.unrman.model.Column;
import io.github.unrman.model.Parallel;
import io.github.unrman.model.Source;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * Ties outputs to their sources. The names of these records' components are a documented format.
 *
 * @param format changes only when a field goes or changes its meaning
 */
public record Manifest(int format, String version, List<Hashed> sources, List<Output> outputs) {
    private static final int FORMAT = 1;

    /** A file and its digest. */
    public record Hashed(String file, long bytes, String sha256) {}

    /** An exported file, with what it holds and what it lacks. */
    public record Output(String file, long bytes, String sha256, List<Column> columns, ScanResult scan) {}

    public static Manifest of(List<Source> sources, List<ExportResult> exports, int threads, Progress progress) {
        long bytes = sources.stream().mapToLong(Source::size).sum()
                + exports.stream().mapToLong(ExportResult::bytes).sum();
        progress.start("Hashing", bytes);
        return new Manifest(
                FORMAT,
                Version.NUMBER,
                Parallel.map(sources, threads, source -> hash(source, progress)),
                Parallel.map(exports, threads, export -> output(export, progress)));
    }

    public void write(Path file, Outputs outputs) {
        try (AtomicFile output = outputs.create(file)) {
            output.stream().write((Json.of(this) + "\n").getBytes(StandardCharsets.UTF_8));
            output.commit();
        } catch (IOException e) {
            throw IoFailure.writing(file, e);
        }
    }

    /** The digest of a local file. */
    public static String sha256(Path file) {
        return hash(file, Progress.NONE).sha256();
    }

    public static String sha256(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(StandardCharsets.UTF_8)));
    }

    private static Output output(ExportResult export, Progress progress) {
        Hashed file = hash(export.file(), progress);
        return new Output(file.file(), file.bytes(), file.sha256(), export.columns(), export.scan());
    }

    private static Hashed hash(Path file, Progress progress) {
        try (LocalSources written = new LocalSources()) {
            return hash(written.add(List.of(file.toString())).get(0), progress);
        }
    }

    private static Hashed hash(Source source, Progress progress) {
        MessageDigest digest = sha256();
        byte[] buffer = new byte[(int) Math.min(source.size(), 256 << 10)];
        for (long position = 0; position < source.size(); position += buffer.length) {
            int length = (int) Math.min(buffer.length, source.size() - position);
            source.read(position, buffer, 0, length);
            digest.update(buffer, 0, length);
            progress.advance(length);
        }
        return new Hashed(source.name(), source.size(), HexFormat.of().formatHex(digest.digest()));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
