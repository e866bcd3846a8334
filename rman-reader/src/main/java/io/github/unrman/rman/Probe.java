package io.github.unrman.rman;

import io.github.unrman.model.Source;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.StreamCache;
import java.util.List;
import java.util.Locale;

/**
 * The structure of one piece, safe to attach to a bug report: it has no row data, no names and no keys.
 *
 * @param summary the size, the kind of file, and what became of reading it
 * @param fields what is not zero in the header and the first directory block
 * @param blocks the file as stored, in runs of like blocks
 * @param magics where a compression format's magic bytes stand
 * @param hypotheses each framing that was tried, and where it ended
 */
public record Probe(
        List<String> summary, List<Field> fields, List<Blocks> blocks, List<String> magics, List<String> hypotheses) {
    /** Bytes that are not zero. The value is in hexadecimal, as stored, or empty if it could be a name or a key. */
    public record Field(String block, int offset, int length, String value) {}

    /** Like blocks that follow each other, with the entropy of the first in bits per byte. */
    public record Blocks(long first, long count, String kind, double entropy) {}

    public static Probe of(Source piece, int threads) {
        return new Prober(StoredFile.open(piece, new StreamCache()), threads).probe();
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        section(text, "Summary", summary);
        section(
                text,
                "Fields",
                fields.stream()
                        .map(field -> String.format(
                                Locale.ROOT,
                                "%-9s %5d +%-4d %s",
                                field.block,
                                field.offset,
                                field.length,
                                field.value.isEmpty() ? "(not shown)" : field.value))
                        .toList());
        section(
                text,
                "Blocks",
                blocks.stream()
                        .map(run -> String.format(
                                Locale.ROOT, "%7d x%-6d entropy %.1f  %s", run.first, run.count, run.entropy, run.kind))
                        .toList());
        section(text, "Codec magics", magics);
        section(text, "Hypotheses", hypotheses);
        return text.toString();
    }

    private static void section(StringBuilder text, String title, List<String> lines) {
        text.append(title).append('\n');
        (lines.isEmpty() ? List.of("none") : lines)
                .forEach(line -> text.append("  ").append(line).append('\n'));
    }
}
