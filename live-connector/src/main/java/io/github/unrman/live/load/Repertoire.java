package io.github.unrman.live.load;

import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The characters that an Oracle's character set holds. It would replace any other in silence, so each is tried once. */
final class Repertoire {
    private static final String ROUND_TRIP = "SELECT CAST(? AS VARCHAR2(4000)) FROM dual";
    private static final int CHARACTERS_AT_ONCE = 500;
    private static final int FIRST_BEYOND_ASCII = 128;
    private static final Set<String> NATIONAL_TYPES = Set.of("NCHAR", "NVARCHAR2", "NCLOB");

    private final TargetSession session;
    private final BitSet held = new BitSet();

    Repertoire(TargetSession session) {
        this.session = session;
        held.set(0, FIRST_BEYOND_ASCII);
    }

    void require(List<Column> source, List<TargetColumn> target, List<@Nullable Object[]> rows) {
        for (int column = 0; column < source.size(); column++) {
            boolean staysNational = OracleBinding.of(source.get(column)).isNational()
                    && NATIONAL_TYPES.stream().anyMatch(target.get(column).type()::startsWith);
            BitSet used = new BitSet();
            for (int row = 0; !staysNational && row < rows.size(); row++) {
                addCharacters(rows.get(row)[column], used);
            }
            used.andNot(held);
            require(source.get(column), used.stream().toArray());
            held.or(used);
        }
    }

    private static void addCharacters(@Nullable Object value, BitSet used) {
        if (value instanceof String text) {
            text.codePoints().forEach(used::set);
        } else if (value instanceof Map<?, ?> attributes) {
            attributes.values().forEach(member -> addCharacters(member, used));
        } else if (value instanceof List<?> elements) {
            elements.forEach(member -> addCharacters(member, used));
        }
    }

    private void require(Column column, int[] characters) {
        for (int first = 0; first < characters.length; first += CHARACTERS_AT_ONCE) {
            String sent = new String(characters, first, Math.min(CHARACTERS_AT_ONCE, characters.length - first));
            String kept = session.text(ROUND_TRIP, sent);
            sent.codePoints().filter(each -> kept.indexOf(each) < 0).findFirst().ifPresent(lost -> {
                throw Refusal.of(
                        Reason.BAD_VALUE,
                        String.format(
                                Locale.ROOT,
                                "column %s has the character U+%04X, which the target's character set lacks",
                                column.name(),
                                lost),
                        Remedy.use(Setting.EXCLUDE, "to leave it out"));
            });
        }
    }
}
