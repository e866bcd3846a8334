package io.github.unrman.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.PointInTime;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MomentTest {
    private static final LocalDate TODAY = LocalDate.of(2026, 3, 2);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-03-01                      |          | 2026-03-01T23:59:59
            01-MAR-26                       |          | 2026-03-01T23:59:59
            1 march 2026  1:30              |          | 2026-03-01T01:30
            Mar 1, 2026 1pm                 |          | 2026-03-01T13:00
            01-MAR-99 12.30.05.250000 AM    |          | 1999-03-01T00:30:05.25
            01-MAR-2026:01:30:05            |          | 2026-03-01T01:30:05
            2026/03/01                      |          | 2026-03-01T23:59:59
            2026.3.1 1:30                   |          | 2026-03-01T01:30
            2026-03-01t01:30:05             |          | 2026-03-01T01:30:05
            31/03/2026                      |          | 2026-03-31T23:59:59
            03/31/2026                      |          | 2026-03-31T23:59:59
            Yesterday                       |          | 2026-03-01T23:59:59
            today 6:00                      |          | 2026-03-02T06:00
            2267707                         | 2267707  |
            2,267,707                       | 2267707  |
            20260301                        | 20260301 | 2026-03-01T23:59:59
            202603010130                    | 202603010130 | 2026-03-01T01:30
            20261301                        | 20261301 |
            20990301                        | 20990301 |
            scn:20260301                    | 20260301 |
            SCN 20260301                    | 20260301 |
            """)
    void readsWhatPeopleType(String typed, Long scn, LocalDateTime time) {
        assertThat(Moment.parse("--until", typed, TODAY))
                .extracting(Moment::scn, Moment::time)
                .containsExactly(scn, time);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/03/2026                     | write 2026-03-01 or 2026-01-03
            26-03-01                       | nothing marks its year
            2026-03-01T01:30:00Z           | has a time zone
            2026-03-01 01:30 +01:00        | has a time zone
            2026-03-01 01:30-0500          | has a time zone
            2026-03-01 01:30 CEST          | has a time zone
            2026-03-01 01:30 Europe/Paris  | has a time zone
            23:00                          | has no date
            2026-02-30                     | day that does not exist
            2026-03-01 25:00               | time of day that does not exist
            01-MRZ-26                      | English
            soon                           | neither an SCN nor a time
            """)
    void saysWhyItCannot(String typed, String why) {
        assertThatThrownBy(() -> Moment.parse("--until", typed, TODAY)).hasMessageContainingAll(typed, why);
    }

    @Test
    void aRangeStartsWithItsDayAndTakesNoNumberThatIsADate() {
        assertThat(Moment.start("--from", "01-MAR-2026")).isEqualTo(PointInTime.of(LocalDateTime.of(2026, 3, 1, 0, 0)));
        assertThatThrownBy(() -> Moment.point("--as-of", "20260301"))
                .hasMessageContainingAll("--as-of 2026-03-01", "--as-of scn:20260301");
    }
}
