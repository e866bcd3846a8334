package io.github.unrman.decoder.schema;

import io.github.unrman.model.UserType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the values of an object or collection are stored. Its column's position is that of an object's null indicators,
 * a VARRAY's image or a nested table's set id; it is -1 for whatever has no column of its own.
 *
 * @param members one for each of its type's
 * @param row the row of an object table, if that holds this object's indicators. The column's position is then that of
 *     its first attribute
 * @param elements a nested table's storage table, with two columns: the set id and the element
 */
public record StoredMembers(
        UserType type,
        List<StoredColumn> members,
        @Nullable StoredColumn row,
        @Nullable TableDefinition elements) implements Serializable {
    StoredMembers shifted(int places) {
        return new StoredMembers(
                type,
                members.stream().map(member -> member.shifted(places)).toList(),
                row == null ? null : row.shifted(places),
                elements);
    }
}
