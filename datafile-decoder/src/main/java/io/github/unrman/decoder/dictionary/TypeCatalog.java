package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that type$, attribute$ and collection$ describe. Codes and flags are those of Oracle's dcore.bsq. */
final class TypeCatalog {
    static final int MAX_DEPTH = 32;
    static final int MAX_MEMBERS = 4096;

    private static final long NOT_FINAL = 0x08;
    private static final long REF = 0x8000;
    private static final int OBJECT = 108;
    private static final int COLLECTION = 122;
    private static final int NATIONAL_FORM = 2;
    private static final int NO_SCALE = -127;

    /** Spatial's types have the same ids in every database, and a PDB need not describe them. */
    private static final String GEOMETRY = "3796c48378fe407ae03400400b407d5f";

    private static final Map<String, String> SPATIAL_ARRAYS = Map.of(
            "3796c48378fd407ae03400400b407d5f", "SDO_ELEM_INFO_ARRAY",
            "3796c48378fc407ae03400400b407d5f", "SDO_ORDINATE_ARRAY");

    /** A type in one of its versions. */
    record Id(String toid, long version) {
        static Id read(DictionaryRow row, String toid, String version) {
            return new Id(HexFormat.of().formatHex(row.bytes(toid)), row.number(version, 1));
        }
    }

    private record TypeRow(Id id, int code, long properties) {}

    /** An attribute, or the element of a collection. */
    private record MemberRow(
            String name,
            int number,
            Id type,
            boolean ref,
            boolean national,
            int length,
            int precision,
            int scale,
            int fraction,
            int leading) {}

    private final DataDictionary dictionary;
    private final Map<String, List<String>> names = new HashMap<>();
    private final Map<Id, TypeRow> byVersion = new HashMap<>();
    private final Map<String, TypeRow> byOwnId = new HashMap<>();
    private final Map<Id, List<MemberRow>> members = new HashMap<>();
    private final Set<String> supertypes = new HashSet<>();
    private boolean loaded;
    private @Nullable Obstacle unreadable;
    private int membersLeft;

    TypeCatalog(DataDictionary dictionary) {
        this.dictionary = dictionary;
    }

    /** An object that is spread over columns, which tell its attributes. It gets a name only if the type has the same. */
    UserType object(@Nullable Id id, List<UserType.Member> attributes) {
        List<String> found = attributes.stream().map(UserType.Member::name).toList();
        if (found.equals(List.of("X", "Y", "Z")) && id != null && id.toid().isEmpty()) {
            return new UserType("MDSYS", "SDO_POINT_TYPE", Form.OBJECT, attributes, 0);
        } else if (id != null && id.toid().equals(GEOMETRY)) {
            return new UserType("MDSYS", "SDO_GEOMETRY", Form.OBJECT, attributes, 0);
        }
        TypeRow row = id == null ? null : find(id);
        boolean same = row != null
                && membersOf(row).stream().map(MemberRow::name).toList().equals(found);
        return named(same ? row : null, Form.OBJECT, attributes);
    }

    /** The type of an attribute, or with {@link UserType#ELEMENT} of a collection's element; or null. */
    @Nullable
    Id member(@Nullable Id id, String name) {
        if (id != null && id.toid().equals(GEOMETRY)) {
            return new Id("", 0);
        }
        TypeRow row = id == null ? null : find(id);
        return Stream.ofNullable(row)
                .flatMap(type -> membersOf(type).stream())
                .filter(member -> member.name().equals(name))
                .map(MemberRow::type)
                .findFirst()
                .orElse(null);
    }

    UserType nestedTable(Id id, OracleType element) {
        return named(find(id), Form.NESTED_TABLE, List.of(new UserType.Member(UserType.ELEMENT, element)));
    }

    /** A VARRAY, with all that its images hold. */
    UserType packed(Id id) {
        String spatial = SPATIAL_ARRAYS.get(id.toid());
        if (spatial != null) {
            UserType.Member element = new UserType.Member(UserType.ELEMENT, OracleType.of(Kind.NUMBER));
            return new UserType("MDSYS", spatial, Form.VARRAY, List.of(element), 0);
        }
        membersLeft = MAX_MEMBERS;
        TypeRow row = required(id);
        TableRefusals.refuseIf(row.code() != COLLECTION, "the dictionary does not describe its type as a collection");
        return packed(row, 1);
    }

    /** Nothing is known of how a value names its subtype, or where that keeps its own attributes. */
    void requireNoSubtypes(Id id) {
        TableRefusals.refuseIf(
                supertypes.contains(required(id).id().toid()), "its type has subtypes, whose values cannot be read");
    }

    static void requireDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw Refusal.of(Reason.LIMIT_EXCEEDED, "its type nests more than " + MAX_DEPTH + " deep");
        }
    }

    private UserType packed(TypeRow row, int depth) {
        requireDepth(depth);
        requireNoSubtypes(row.id());
        List<MemberRow> rows = membersOf(row);
        if (rows.isEmpty()
                || (row.code() == COLLECTION && rows.size() > 1)
                || rows.get(rows.size() - 1).number() != rows.size()) {
            throw Refusal.of(Reason.DAMAGED, "the dictionary lacks attributes or the element of its type");
        }
        List<UserType.Member> found = new ArrayList<>();
        for (MemberRow member : rows) {
            if (--membersLeft < 0) {
                throw Refusal.of(Reason.LIMIT_EXCEEDED, "its type has more than " + MAX_MEMBERS + " attributes in all");
            }
            TableRefusals.refuseIf(member.ref(), "it holds a REF, which cannot be read");
            TypeRow type = required(member.type());
            TableRefusals.refuseIf(
                    row.code() == OBJECT && type.code() == OBJECT && (type.properties() & NOT_FINAL) != 0,
                    "its elements have an attribute of a type that is NOT FINAL, which cannot be read");
            boolean scalar = type.code() != OBJECT && type.code() != COLLECTION;
            found.add(new UserType.Member(
                    member.name(), scalar ? scalar(type.code(), member) : OracleType.of(packed(type, depth + 1))));
        }
        // Within an image, a nested table is stored as a VARRAY is.
        return named(row, row.code() == OBJECT ? Form.OBJECT : Form.VARRAY, found);
    }

    /** Codes are those of DBMS_TYPES. VARCHAR and the ANSI names of NUMBER have their own, as in OCI. */
    private static OracleType scalar(int code, MemberRow row) {
        int precision = row.precision() > 0 ? row.precision() : OracleType.UNSPECIFIED;
        int scale = row.scale() == NO_SCALE ? OracleType.UNSPECIFIED : row.scale();
        int fraction = row.fraction() == OracleType.UNSPECIFIED ? scale : row.fraction();
        return switch (code) {
            case 2, 7 ->
                OracleType.of(row.scale() == NO_SCALE && precision > 0 ? Kind.FLOAT : Kind.NUMBER, precision, scale);
            case 3, 246 -> OracleType.of(Kind.NUMBER, OracleType.UNSPECIFIED, 0);
            case 4, 21, 22 -> OracleType.of(Kind.FLOAT, precision, OracleType.UNSPECIFIED);
            case 1, 9, 287 -> OracleType.sized(row.national() ? Kind.NVARCHAR2 : Kind.VARCHAR2, row.length(), false);
            case 96, 286 -> OracleType.sized(row.national() ? Kind.NCHAR : Kind.CHAR, row.length(), false);
            case 12 -> OracleType.of(Kind.DATE);
            case 95 -> OracleType.sized(Kind.RAW, row.length(), false);
            case 100 -> OracleType.of(Kind.BINARY_FLOAT);
            case 101 -> OracleType.of(Kind.BINARY_DOUBLE);
            case 187 -> OracleType.of(Kind.TIMESTAMP, OracleType.UNSPECIFIED, fraction);
            case 188 -> OracleType.of(Kind.TIMESTAMP_WITH_TIME_ZONE, OracleType.UNSPECIFIED, fraction);
            case 232 -> OracleType.of(Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE, OracleType.UNSPECIFIED, fraction);
            case 189 -> OracleType.of(Kind.INTERVAL_YEAR_TO_MONTH, row.leading(), OracleType.UNSPECIFIED);
            case 190 -> OracleType.of(Kind.INTERVAL_DAY_TO_SECOND, row.leading(), fraction);
            default ->
                throw Refusal.of(
                        Reason.UNSUPPORTED,
                        "its elements hold a LOB or another type (code " + code + ") that cannot be read in a VARRAY");
        };
    }

    private UserType named(@Nullable TypeRow row, Form form, List<UserType.Member> found) {
        List<String> none = List.of("", "");
        List<String> name = row == null ? none : names.getOrDefault(row.id().toid(), none);
        return new UserType(name.get(0), name.get(1), form, List.copyOf(found), 0);
    }

    private List<MemberRow> membersOf(TypeRow type) {
        return members.getOrDefault(type.id(), List.of()).stream()
                .sorted(Comparator.comparingInt(MemberRow::number))
                .toList();
    }

    private TypeRow required(Id id) {
        TypeRow row = find(id);
        Obstacle.requireNone(unreadable);
        if (row == null) {
            throw Refusal.of(Reason.DAMAGED, "the dictionary does not describe its type");
        }
        return row;
    }

    /** An older version of a type has an id of its own, beside that of the type. */
    private @Nullable TypeRow find(Id id) {
        if (!loaded) {
            loaded = true;
            try {
                load();
            } catch (Refusal e) {
                e.throwUnless(Refusal.Kind.INPUT);
                unreadable = Obstacle.of(e);
            }
        }
        return byVersion.getOrDefault(id, byOwnId.get(id.toid()));
    }

    private void load() {
        String typed = " PROPERTIES CHARSETFORM LENGTH SCALE SPARE1 SPARE2";
        dictionary.reader.read(
                new DictionaryQuery(dictionary.bootstrap.table("OBJ$"), "TYPE# OWNER# NAME SUBNAME OID$", row -> {
                    if (row.numberOr("TYPE#", 0) == SchemaCatalog.TYPE
                            && row.isNull("SUBNAME")
                            && !row.isNull("OID$")) {
                        names.put(
                                HexFormat.of().formatHex(row.bytes("OID$")),
                                List.of(
                                        dictionary.userName(row.number("OWNER#")),
                                        dictionary.text(row.rawText("NAME"))));
                    }
                }),
                new DictionaryQuery(
                        dictionary.table("TYPE$"), "TOID VERSION# TVOID TYPECODE PROPERTIES SUPERTOID", row -> {
                            TypeRow type = new TypeRow(
                                    Id.read(row, "TOID", "VERSION#"), row.integer("TYPECODE"), row.flags("PROPERTIES"));
                            byVersion.put(type.id(), type);
                            byOwnId.put(HexFormat.of().formatHex(row.bytes("TVOID")), type);
                            if (!row.isNull("SUPERTOID")) {
                                supertypes.add(HexFormat.of().formatHex(row.bytes("SUPERTOID")));
                            }
                        }),
                new DictionaryQuery(
                        dictionary.table("ATTRIBUTE$"),
                        "TOID VERSION# NAME ATTRIBUTE# ATTR_TOID ATTR_VERSION# PRECISION#" + typed,
                        row -> addMember(
                                row,
                                dictionary.text(row.rawText("NAME")),
                                row.integer("ATTRIBUTE#"),
                                "ATTR",
                                "PRECISION#")),
                new DictionaryQuery(
                        dictionary.table("COLLECTION$"),
                        "TOID VERSION# ELEM_TOID ELEM_VERSION# PRECISION" + typed,
                        row -> addMember(row, UserType.ELEMENT, 1, "ELEM", "PRECISION")));
    }

    private void addMember(DictionaryRow row, String name, int number, String prefix, String precision) {
        members.computeIfAbsent(Id.read(row, "TOID", "VERSION#"), id -> new ArrayList<>())
                .add(new MemberRow(
                        name,
                        number,
                        Id.read(row, prefix + "_TOID", prefix + "_VERSION#"),
                        (row.flags("PROPERTIES") & REF) != 0,
                        row.integer("CHARSETFORM", 0) == NATIONAL_FORM,
                        row.integer("LENGTH", OracleType.UNSPECIFIED),
                        row.integer(precision, 0),
                        row.integer("SCALE", OracleType.UNSPECIFIED),
                        row.integer("SPARE1", OracleType.UNSPECIFIED),
                        row.integer("SPARE2", OracleType.UNSPECIFIED)));
    }
}
