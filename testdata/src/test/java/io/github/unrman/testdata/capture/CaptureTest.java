package io.github.unrman.testdata.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureTest {
    @TempDir
    Path folder;

    @Test
    void readsEachKindAsSqlSpellsIt() throws IOException {
        Path file = write("a.tsv", """
                N\tF\tD\tT\tB\tX\tR\tV
                number\tfloat\tdouble\ttimestamp\tboolean\ttext\tbinary\tvector
                -.50\t3FC00000\tFFF0000000000000\t-4712-01-01T00:00:00.000000000\ttrue\tC3A9\t00FF\t[1.5E+000,0]
                1.0E-130\tNULL\tNULL\t1582-10-04T01:02:03.000000004\tfalse\t\t\tNULL
                """);

        assertThat(Answer.read(file).rows())
                .containsExactly(
                        List.of(
                                new BigDecimal("-0.5"),
                                1.5f,
                                Double.NEGATIVE_INFINITY,
                                LocalDateTime.of(-4711, 1, 1, 0, 0),
                                true,
                                "é",
                                "00ff",
                                List.of(1.5, 0.0)),
                        Arrays.asList(
                                new BigDecimal("1E-130"),
                                null,
                                null,
                                LocalDateTime.of(1582, 10, 4, 1, 2, 3, 4),
                                false,
                                "",
                                "",
                                null));
    }

    @Test
    void jsonIsComparedByValue() {
        assertThat(Kind.jsonTree("{\"a\": [1.50, null], \"b\": \"\\u0041\"}"))
                .isEqualTo(Kind.jsonTree("{\"b\":\"A\",\"a\":[15E-1,null]}"))
                .isNotEqualTo(Kind.jsonTree("{\"b\":\"A\",\"a\":[1.5,\"null\"]}"));
    }

    @Test
    void aBusyTableHasTheAnswersBesideAnScn() throws IOException {
        write("backups.tsv", "backup\tanswers\tfolders\nnightly\tlate\tbase nightly\n");
        Path quiet = write("answers/late/A.QUIET.tsv", "");
        Path early = write("answers/late/A.BUSY@90.tsv", "");
        Path late = write("answers/late/A.BUSY@100.tsv", "");
        List<CapturedTable> tables = Capture.tables(folder);

        assertThat(tables).map(CapturedTable::name).containsExactly("A.BUSY", "A.QUIET");
        assertThat(tables.get(0).sources())
                .containsExactly(folder.resolve("backups/base"), folder.resolve("backups/nightly"));
        assertThat(tables.get(0).answersAsOf(90)).containsExactly(early);
        assertThat(tables.get(0).answersAsOf(95)).containsExactly(early, late);
        assertThat(tables.get(0).answersAsOf(101)).isEmpty();
        assertThat(tables.get(1).answersAsOf(95)).containsExactly(quiet);
    }

    @Test
    void refusesAnEmptyCaptureAndACutAnswer() throws IOException {
        write("backups.tsv", "backup\tanswers\tfolders\n");
        Path cut = write("a.tsv", "A\tB\nnumber\tnumber\n1");

        assertThatIOException().isThrownBy(() -> Capture.tables(folder)).withMessageContaining("nothing to compare");
        assertThatIOException().isThrownBy(() -> Answer.read(cut)).withMessageContaining("line 3");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
