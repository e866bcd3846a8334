package io.github.unrman.internal.names;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Names as users type them. */
public final class Names {
    private Names() {}

    /** A name with no dots, as the dictionary spells it. */
    public static String one(String text) {
        List<String> parts = Identifiers.parse(text);
        if (parts.size() != 1) {
            throw Refusal.usage("'" + text + "' has a dot in it, where a single name is needed");
        }
        return parts.get(0);
    }

    /** The names of some lists, each with commas between its names. */
    public static List<String> all(List<String> lists) {
        List<String> names = new ArrayList<>();
        for (String list : lists) {
            boolean quoted = false;
            int start = 0;
            for (int i = 0; i < list.length(); i++) {
                quoted ^= list.charAt(i) == '"';
                if (list.charAt(i) == ',' && !quoted) {
                    names.add(one(list.substring(start, i)));
                    start = i + 1;
                }
            }
            if (start == 0 || !list.substring(start).isBlank()) {
                names.add(one(list.substring(start)));
            }
        }
        return names;
    }

    /** The parts that are not empty, quoted where they must be, with dots between them. */
    public static String dotted(String... parts) {
        StringJoiner name = new StringJoiner(".");
        for (String part : parts) {
            if (!part.isEmpty()) {
                name.add(Identifiers.quote(part));
            }
        }
        return name.toString();
    }

    /** {@code OWNER.NAME}, by its original name. */
    public static String sqlName(TableName table) {
        return dotted(table.owner(), table.originalName());
    }
}
