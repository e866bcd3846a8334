package io.github.unrman.testdata.storage;

import java.time.LocalDateTime;

/** An SCN and the server's clock at it. */
public record Moment(long scn, LocalDateTime time) {
    /** The time as file headers hold it. */
    public int stamp() {
        int days = ((time.getYear() - 1988) * 12 + time.getMonthValue() - 1) * 31 + time.getDayOfMonth() - 1;
        return days * 86_400 + time.toLocalTime().toSecondOfDay();
    }
}
