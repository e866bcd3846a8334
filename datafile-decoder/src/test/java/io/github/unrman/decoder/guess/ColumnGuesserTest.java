package io.github.unrman.decoder.guess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.value.Decoded;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.PublishedValues;
import io.github.unrman.decoder.value.Seeds;
import io.github.unrman.model.OracleType;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import oracle.sql.DATE;
import oracle.sql.NUMBER;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ColumnGuesserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '' | VARCHAR2(1)
            80 c102 c24a46 | NUMBER(4)
            c1295c c15147 | NUMBER(4,2)
            bf0d1f | NUMBER(5,5)
            3e6466 | NUMBER(1)
            c02222222222222222222222222222222222222222 | NUMBER
            454c66 | VARCHAR2(3)
            4142434445464748494a4b4c4d4e4f505152535455 | VARCHAR2(21)
            313233343536373839303132333435363738393031 | VARCHAR2(21)
            6162636440 | VARCHAR2(5)
            4120 4242 | CHAR(2)
            e8ac9de8ac9d 410d0a42 | VARCHAR2(6)
            436166e9 4d616c69e9 | RAW(5)
            00410042 004300e9 | NVARCHAR2(2)
            0421043f04300441 | NVARCHAR2(4)
            8b1d8b1d5566 | NVARCHAR2(3)
            78780a0d0a0a0a | DATE
            78790711161f10 78790711182f090b7ef670 | TIMESTAMP(6)
            7aa2040b18301132f2d7ff | TIMESTAMP(9)
            7872021c0103210ca2dd00899c | TIMESTAMP(6) WITH TIME ZONE
            c3067333 3cf98ccc 80000000 | BINARY_FLOAT
            c060ce6666666666 bff0000000000000 | BINARY_DOUBLE
            800007e546 7ffffffb39 | INTERVAL YEAR TO MONTH
            8000000248535e9b2e0200 | INTERVAL DAY TO SECOND
            00 01 | BOOLEAN
            0000d789018000e20016 | ROWID
            0b5e3f1ca2f86d41e0631100007fb2c9 | RAW(16)
            005400010208800000020000000100000000768f | CLOB
            """)
    void naturalTypes(String values, String expected) {
        assertThat(guess(Stream.of(values.split(" ", -1))
                        .map(HexFormat.of()::parseHex)
                        .toList()))
                .hasToString(expected);
    }

    @Test
    void textOfAnotherCharacterSetIsTextOnceThatIsNamed() {
        ColumnGuesser guesser = new ColumnGuesser(OracleCharset.WE8MSWIN1252);
        guesser.observe(1, HexFormat.of().parseHex("436166e9"), 0, 4);

        assertThat(guesser.columns(2)).hasToString("[C1 VARCHAR2(1), C2 VARCHAR2(4)]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"CLOB|CLOB", "BLOB_LOCATOR|BLOB", "JSON|JSON"})
    void realLocators(String published, String expected) {
        assertThat(guess(PublishedValues.ofTypes(published).stream()
                        .map(PublishedValues::bytes)
                        .toList()))
                .hasToString(expected);
    }

    @Test
    void realVectors() {
        for (PublishedValues vector : PublishedValues.ofTypes("VECTOR")) {
            assertThat(guess(List.of(vector.bytes())))
                    .hasToString("VECTOR(*, " + vector.value().replaceAll(" .*", ")"));
        }
    }

    @Test
    void aLongValueBeforeTheLastColumnKeepsItsPlace() {
        ColumnGuesser guesser = new ColumnGuesser(OracleCharset.AL32UTF8);
        guesser.observe(0, new byte[5000], 0, 5000);

        assertThat(guesser.columns(2)).hasToString("[C1 RAW, C2 VARCHAR2(1)]");
    }

    @Test
    void whatARowCannotHoldIsLong() {
        assertThat(guess(List.of("text ".repeat(900).getBytes(StandardCharsets.UTF_8))))
                .hasToString("LONG");
        assertThat(guess(List.of(new byte[4001]))).hasToString("LONG RAW");
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void aPastedGuessDecodesEveryValue(int seed) {
        Random random = new Random(seed);
        List<PublishedValues> published = PublishedValues.ofTypes("(?!type|.LOB|JSON|VECTOR).*");
        for (int round = 0; round < 3000; round++) {
            int near = random.nextInt(published.size());
            List<byte[]> values = new ArrayList<>();
            for (int i = random.nextInt(3); i >= 0; i--) {
                byte[] value = published.get((near + i) % published.size()).bytes();
                value[random.nextInt(value.length)] ^= (byte) (random.nextInt(2) * random.nextInt());
                values.add(value);
            }
            assertThat(Decoded.all(Decoded.column(guess(values).toString()), values))
                    .noneMatch(v -> v.startsWith(Decoded.BAD));
        }
    }

    /** Each value alone is the hardest case, and all of them together the usual one. */
    @Test
    void everyColumnOfTheRealTablesGetsItsOwnKind() throws IOException, SQLException {
        List<Object> tables = JSON.std.listFrom(Corpus.bytes("real/datafiles/TS_LIVRARIA.expected.json"));
        assertThat(tables).hasSize(9);
        for (Object entry : tables) {
            Map<?, ?> table = (Map<?, ?>) entry;
            List<DeclaredColumn> columns = ColumnList.parse(String.valueOf(table.get("columns")));
            for (int position = 0; position < columns.size(); position++) {
                OracleType.Kind kind = columns.get(position).type().kind();
                List<byte[]> values = new ArrayList<>();
                for (Object row : (List<?>) table.get("rows")) {
                    if (((List<?>) row).get(position) instanceof String text) {
                        values.add(encode(kind, text));
                        assertThat(guess(List.of(encode(kind, text))).kind())
                                .as(text)
                                .isIn(kind, text.endsWith(" ") ? OracleType.Kind.CHAR : kind);
                    }
                }
                assertThat(guess(values).kind()).isEqualTo(kind);
            }
        }
    }

    private static byte[] encode(OracleType.Kind kind, String text) throws SQLException {
        return switch (kind) {
            case NUMBER -> NUMBER.toBytes(new BigDecimal(text));
            case DATE -> new DATE(LocalDateTime.parse(text.replace(' ', 'T'))).getBytes();
            default -> text.getBytes(StandardCharsets.UTF_8);
        };
    }

    private static OracleType guess(List<byte[]> values) {
        ColumnGuesser guesser = new ColumnGuesser(OracleCharset.AL32UTF8);
        values.forEach(value -> guesser.observe(0, value, 0, value.length));
        return guesser.columns(1).get(0).type();
    }
}
