package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.Corpus;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;

/** The published encodings of the reference corpus. */
public record PublishedValues(String type, String hex, String value) {
    public static List<PublishedValues> ofTypes(String pattern) {
        List<PublishedValues> found = new String(Corpus.bytes("format/vectors.tsv"), StandardCharsets.UTF_8)
                .lines()
                .map(line -> line.split("\t", -1))
                .filter(fields -> fields[0].matches(pattern))
                .map(fields -> new PublishedValues(fields[0], fields[1], fields[2]))
                .toList();
        assertThat(found).isNotEmpty();
        return found;
    }

    public byte[] bytes() {
        return HexFormat.of().parseHex(hex);
    }
}
