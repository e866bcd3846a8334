package io.github.unrman.internal.query;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A WHERE, or a part of it. Its text is Oracle SQL, with every name and text quoted. */
public sealed interface Condition extends Serializable {
    /** The names of the columns that it looks at. */
    default Stream<String> columns() {
        return variables().map(Operand.Variable::column);
    }

    default Stream<Operand.Variable> variables() {
        return operands().filter(Operand.Variable.class::isInstance).map(Operand.Variable.class::cast);
    }

    Stream<Operand> operands();

    /** AND if {@code all}, and otherwise OR. */
    record Junction(boolean all, List<Condition> parts) implements Condition {
        @Override
        public Stream<Operand> operands() {
            return parts.stream().flatMap(Condition::operands);
        }

        @Override
        public String toString() {
            return parts.stream()
                    .map(Condition::toString)
                    .collect(Collectors.joining(all ? " AND " : " OR ", "(", ")"));
        }
    }

    record Not(Condition part) implements Condition {
        @Override
        public Stream<Operand> operands() {
            return part.operands();
        }

        @Override
        public String toString() {
            return "NOT (" + part + ")";
        }
    }

    record Comparison(Operand left, Operator operator, Operand right) implements Condition {
        @Override
        public Stream<Operand> operands() {
            return Stream.of(left, right);
        }

        @Override
        public String toString() {
            return left + " " + operator + " " + right;
        }
    }

    /** A column among literals, none of them NULL. */
    record In(Operand.Variable column, List<Operand> literals) implements Condition {
        @Override
        public Stream<Operand> operands() {
            return Stream.of(column);
        }

        @Override
        public String toString() {
            return literals.stream().map(Operand::toString).collect(Collectors.joining(", ", column + " IN (", ")"));
        }
    }

    record Like(Operand.Variable column, Operand.Text pattern, Operand.@Nullable Text escape) implements Condition {
        @Override
        public Stream<Operand> operands() {
            return Stream.of(column);
        }

        @Override
        public String toString() {
            return column + " LIKE " + pattern + (escape == null ? "" : " ESCAPE " + escape);
        }
    }

    record IsNull(Operand operand) implements Condition {
        @Override
        public Stream<Operand> operands() {
            return Stream.of(operand);
        }

        @Override
        public String toString() {
            return operand + " IS NULL";
        }
    }
}
