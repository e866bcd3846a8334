package io.github.unrman.internal.files;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Makes output files, none of which may replace a source. */
public record Outputs(LocalSources sources, boolean overwrite) {
    /** An earlier output may lie in a folder that is searched. */
    private static final Pattern OUTPUT_NAME = Pattern.compile("(?is).*\\.(parquet|[ct]sv|jsonl?|ndjson)");

    /** Block 0 of every file of Oracle's starts with a zero byte; a wrapped piece starts with no text either. */
    private static final Pattern OUTPUT_START = Pattern.compile("[\\p{Print}\\s]*");

    /** Refuses, before any long work, a name that could not be written at the end of it. */
    public void check(Path name) {
        Source source = sources.at(name);
        if (source != null && !isEarlierOutput(source)) {
            throw Refusal.usage(name + " is one of the sources, which are only read; choose another name");
        }
        AtomicFile.check(name, overwrite);
    }

    public AtomicFile create(Path name) {
        check(name);
        return new AtomicFile(name, overwrite);
    }

    /** Removes an earlier output, if it may be replaced. */
    public void delete(Path name) {
        check(name);
        try {
            Files.deleteIfExists(name);
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    private static boolean isEarlierOutput(Source source) {
        byte[] start = new byte[(int) Math.min(4, source.size())];
        source.read(0, start, 0, start.length);
        return OUTPUT_NAME.matcher(source.name()).matches()
                && OUTPUT_START
                        .matcher(new String(start, StandardCharsets.ISO_8859_1))
                        .matches();
    }
}
