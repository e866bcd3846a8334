package io.github.unrman.model;

import java.io.Serializable;
import java.util.List;

/**
 * What CREATE TYPE declares.
 *
 * @param owner empty if the dictionary does not name the type, as is {@code name}
 * @param members an object's attributes, or a collection's one element
 * @param srid of SDO_GEOMETRY, the coordinate system of the column's values; otherwise, or with none, 0
 */
public record UserType(String owner, String name, Form form, List<Member> members, int srid) implements Serializable {
    /** The name of a collection's member. */
    public static final String ELEMENT = "element";

    /** How many members each attribute has: the kind, the SRID, the point, the elements and the ordinates. */
    private static final List<Integer> GEOMETRY_SHAPE = List.of(0, 0, 3, 1, 1);

    /** The kinds of type. */
    public enum Form {
        OBJECT,
        VARRAY,
        NESTED_TABLE
    }

    /** An attribute or an element. */
    public record Member(String name, OracleType type) implements Serializable {}

    public boolean isGeometry() {
        return owner.equals("MDSYS")
                && name.equals("SDO_GEOMETRY")
                && members.stream()
                        .map(member -> member.type().userType())
                        .map(inner -> inner == null ? 0 : inner.members().size())
                        .toList()
                        .equals(GEOMETRY_SHAPE);
    }

    public UserType withSrid(int other) {
        return new UserType(owner, name, form, members, other);
    }

    /** Its name as DDL writes it. */
    @Override
    public String toString() {
        return name.isEmpty() ? form.name() : '"' + owner + "\".\"" + name + '"';
    }

    /**
     * Its name, for a statement that makes a value of it.
     *
     * @throws Refusal if that is not known
     */
    public String constructor() {
        if (name.isEmpty() || (owner + name).chars().anyMatch(c -> c == '"' || Character.isISOControl(c))) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "the dictionary gives no usable name for the type of an object or collection",
                    Remedy.use(Setting.EXCLUDE, "for the other columns"));
        }
        return toString();
    }
}
