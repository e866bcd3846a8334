package io.github.unrman.internal.query;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A column or a literal. Its text is Oracle SQL. */
public sealed interface Operand extends Serializable {
    /** The literals that are words. */
    enum Word implements Operand {
        NULL,
        FALSE,
        TRUE
    }

    record Name(String name) implements Operand {
        @Override
        public String toString() {
            return '"' + name + '"';
        }
    }

    record Exact(BigDecimal value) implements Operand {
        @Override
        public String toString() {
            return value.toString();
        }
    }

    /** NaN or an infinity. */
    record NonFinite(double value) implements Operand {
        @Override
        public String toString() {
            return Double.isNaN(value) ? "BINARY_DOUBLE_NAN" : (value < 0 ? "-" : "") + "BINARY_DOUBLE_INFINITY";
        }
    }

    /** It is never empty, since that is NULL. */
    record Text(String value, boolean national) implements Operand {
        @Override
        public String toString() {
            return (national ? "N'" : "'") + value.replace("'", "''") + "'";
        }
    }

    /** If it was typed with a zone, its fields are those in UTC. */
    record Time(LocalDateTime fields, boolean zoned) implements Operand {
        @Override
        public String toString() {
            // Oracle has no year 0.
            int year = fields.getYear() > 0 ? fields.getYear() : 1 - fields.getYear();
            String date = (fields.getYear() > 0 ? "" : "-")
                    + String.format(
                            Locale.ROOT, "%04d-%02d-%02d", year, fields.getMonthValue(), fields.getDayOfMonth());
            if (!zoned && fields.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                return "DATE '" + date + "'";
            }
            return "TIMESTAMP '" + date + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(fields)
                    + (zoned ? " +00:00'" : "'");
        }
    }
}
