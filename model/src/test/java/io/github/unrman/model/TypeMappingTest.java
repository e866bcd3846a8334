package io.github.unrman.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.OracleType.Kind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeMappingTest {
    private static final OracleType NUMBER = OracleType.of(Kind.NUMBER);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NUMBER | | | STRING
            NUMBER | 18 | 0 | INT64
            NUMBER | 19 | 0 | DECIMAL(19,0)
            NUMBER | 6 | 2 | DECIMAL(6,2)
            NUMBER | 3 | 5 | DECIMAL(5,5)
            NUMBER | 6 | -2 | DECIMAL(8,0)
            NUMBER | 38 | -1 | STRING
            NUMBER | 5 | 39 | STRING
            NUMBER | | 0 | DECIMAL(38,0)
            FLOAT | 126 | | STRING
            DATE | | | TIMESTAMP(MILLIS)
            TIMESTAMP | | 3 | TIMESTAMP(MILLIS)
            TIMESTAMP | | | TIMESTAMP(MICROS)
            TIMESTAMP_WITH_TIME_ZONE | | 7 | TIMESTAMP(NANOS, UTC)
            VECTOR | | | LIST<DOUBLE>
            """)
    void mapping(Kind kind, @Nullable Integer precision, @Nullable Integer scale, String expected) {
        OracleType type = OracleType.of(
                kind,
                Objects.requireNonNullElse(precision, OracleType.UNSPECIFIED),
                Objects.requireNonNullElse(scale, OracleType.UNSPECIFIED));

        assertThat(TypeMapping.of(type, null)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NUMBER | Decimal (10, 2) | DECIMAL(10,2)
            FLOAT | NUMBER(20) | DECIMAL(20,0)
            NUMBER | BIGINT | INT64
            NUMBER | double precision | DOUBLE
            NUMBER | string | STRING
            VARCHAR2 | bytes | BYTE_ARRAY
            BLOB | json | JSON
            VECTOR | FLOAT32 | LIST<FLOAT>
            TIMESTAMP_WITH_LOCAL_TIME_ZONE | timestamp | TIMESTAMP(MILLIS)
            """)
    void overrides(Kind kind, String text, String expected) {
        assertThat(TypeOverride.of(text, OracleType.of(kind), TimestampUnit.MILLIS))
                .hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"decimal", "decimal(39)", "decimal(2,3)", "date", ""})
    void anImpossibleOverrideListsTheChoices(String text) {
        assertThatThrownBy(() -> TypeOverride.of(text, NUMBER, null))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("decimal(P,S)");
    }
}
