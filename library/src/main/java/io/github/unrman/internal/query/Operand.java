package io.github.unrman.internal.query;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A column, a function of one, or a literal. Its text is Oracle SQL. */
public sealed interface Operand extends Serializable {
    /** The literals that are words. */
    enum Word implements Operand {
        NULL,
        FALSE,
        TRUE
    }

    /** It is turned into a limit, and never evaluated. */
    enum RowNumber implements Operand {
        ROWNUM
    }

    /** What differs from row to row: a column, or a function of one. */
    sealed interface Variable extends Operand {
        String column();

        /** The name that Oracle gives it in a select list. */
        String heading();
    }

    record Name(String column) implements Variable {
        @Override
        public String heading() {
            return column;
        }

        @Override
        public String toString() {
            return '"' + column + '"';
        }
    }

    /** UPPER, LOWER or TRUNC, with its second argument if it has one. */
    record Call(
            String function, Variable argument, @Nullable Operand option) implements Variable {
        @Override
        public String column() {
            return argument.column();
        }

        @Override
        public String heading() {
            return spelled(argument.heading());
        }

        @Override
        public String toString() {
            return spelled(argument.toString());
        }

        private String spelled(String first) {
            return function + "(" + first + (option == null ? "" : "," + option) + ")";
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
