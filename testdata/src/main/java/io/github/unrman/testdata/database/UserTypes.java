package io.github.unrman.testdata.database;

import io.github.unrman.testdata.value.DataType;
import io.github.unrman.testdata.value.Stored;
import io.github.unrman.testdata.value.TypeKind;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The object and collection types of one container, MDSYS.SDO_GEOMETRY among them. A type is named as in {@code
 * APP.ADDRESS_T}. A value of it is a {@code List} of its attributes or elements.
 */
public final class UserTypes {
    enum Form {
        SCALAR,
        OBJECT,
        VARRAY,
        NESTED_TABLE
    }

    /** The text of a scalar is its declaration. */
    record UserType(Form form, String text, Stored id, Map<String, UserType> members, boolean inLob) {
        UserType element() {
            return members.values().iterator().next();
        }
    }

    private static final Map<TypeKind, Integer> CODES = Map.of(
            TypeKind.VARCHAR2, 9,
            TypeKind.RAW, 95,
            TypeKind.TIMESTAMP, 187,
            TypeKind.TIMESTAMP_WITH_TIME_ZONE, 188,
            TypeKind.TIMESTAMP_WITH_LOCAL_TIME_ZONE, 232,
            TypeKind.INTERVAL_YEAR_TO_MONTH, 189,
            TypeKind.INTERVAL_DAY_TO_SECOND, 190);
    private static final String TYPED = "properties, charsetform, length, scale, spare1, spare2";

    final Container container;
    final Table paths;
    private final Table types;
    private final Table attributes;
    private final Table collections;
    private final Map<String, UserType> declared = new HashMap<>();
    private final Set<Integer> builtIn = new HashSet<>();
    private final Map<String, DataType> scalars = new HashMap<>();
    boolean marksInnerObjects = true;

    public UserTypes(Container container) {
        this.container = container;
        Cluster cluster = container
                .cluster("SYS.C_TOID_VERSION#", "TOID RAW(16), VERSION#")
                .in(container.tablespace("SYSTEM"));
        types = system("TYPE$", "tvoid RAW(16), typecode, properties, supertoid RAW(16)", cluster);
        collections = system("COLLECTION$", "elem_toid RAW(16), elem_version#, precision, " + TYPED, cluster);
        attributes = system(
                "ATTRIBUTE$",
                "name VARCHAR2(128), attribute#, attr_toid RAW(16), attr_version#, precision#, " + TYPED,
                cluster);
        paths = container
                .table("SYS.ATTRCOL$", "obj#, intcol#, name VARCHAR2(4000)")
                .in(cluster.tablespace);
        // As in a PDB that leaves them to the root, only obj$ knows Spatial's types.
        spatial("SDO_POINT_TYPE", "FB", Form.OBJECT, "X NUMBER, Y NUMBER, Z NUMBER");
        spatial("SDO_ELEM_INFO_ARRAY", "FD", Form.VARRAY, "E NUMBER");
        spatial("SDO_ORDINATE_ARRAY", "FC", Form.VARRAY, "E NUMBER");
        spatial(
                "SDO_GEOMETRY",
                "FE",
                Form.OBJECT,
                "SDO_GTYPE NUMBER, SDO_SRID NUMBER, SDO_POINT MDSYS.SDO_POINT_TYPE,"
                        + " SDO_ELEM_INFO MDSYS.SDO_ELEM_INFO_ARRAY, SDO_ORDINATES MDSYS.SDO_ORDINATE_ARRAY");
    }

    /** Whether the objects within a NULL object have their own indicators set too, which no source settles. */
    public UserTypes marksInnerObjects(boolean marks) {
        marksInnerObjects = marks;
        return this;
    }

    public UserTypes object(String name, String attributeList) {
        return declare(name, Form.OBJECT, attributeList, false, null);
    }

    /** Only the dictionary knows it: no value is of it. */
    public UserTypes subtype(String name, String supertype) {
        return declare(name, Form.OBJECT, "MORE NUMBER", false, type(supertype).id());
    }

    public UserTypes varray(String name, String element) {
        return declare(name, Form.VARRAY, "E " + element, false, null);
    }

    /** Its columns have a LOB, for the values that are too long for their row. */
    public UserTypes largeVarray(String name, String element) {
        return declare(name, Form.VARRAY, "E " + element, true, null);
    }

    public UserTypes nestedTable(String name, String element) {
        return declare(name, Form.NESTED_TABLE, "E " + element, false, null);
    }

    public TypedTable table(String name, String columns) {
        return new TypedTable(this, name, members(columns), null, false);
    }

    public TypedTable objectTable(String name, String type) {
        return new TypedTable(this, name, type(type).members(), type(type), false);
    }

    /** The packed image of a value. Lengths take their long form at times, as Oracle's do even where they are small. */
    public byte[] image(String type, List<?> value) {
        return image(type(type), value);
    }

    byte[] image(UserType type, List<?> value) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        if (type.form() == Form.OBJECT) {
            attributes(type, value, body);
        } else {
            body.writeBytes(value.size() % 3 == 0 ? new byte[] {1, 1, 0} : new byte[] {3, 0x11, 0, 1, 0});
            body.writeBytes(length(value.size(), value.size() % 2 == 1));
            value.forEach(element -> item(type.element(), element, body));
        }
        boolean wide = body.size() > 200 || body.size() % 2 == 0;
        ByteArrayOutputStream image = new ByteArrayOutputStream();
        image.write(type.form() == Form.OBJECT ? 0x84 : 0x88);
        image.write(1);
        image.writeBytes(length(body.size() + (wide ? 7 : 3), wide));
        image.writeBytes(body.toByteArray());
        return image.toByteArray();
    }

    private void attributes(UserType type, List<?> values, ByteArrayOutputStream out) {
        Iterator<?> next = values.iterator();
        for (UserType member : type.members().values()) {
            Object value = next.next();
            if (member.form() != Form.OBJECT) {
                item(member, value, out);
            } else if (value == null) {
                out.write(0xFD);
            } else {
                attributes(member, (List<?>) value, out);
            }
        }
    }

    private void item(UserType type, @Nullable Object value, ByteArrayOutputStream out) {
        if (value == null) {
            out.write(0xFF);
            return;
        }
        byte[] bytes = type.form() == Form.SCALAR
                ? container.encoder.encode(scalar(type), value)
                : image(type, (List<?>) value);
        out.writeBytes(length(bytes.length, false));
        out.writeBytes(bytes);
    }

    private DataType scalar(UserType type) {
        return scalars.computeIfAbsent(type.text(), DataType::parse);
    }

    private static byte[] length(int length, boolean wide) {
        return wide || length > 245
                ? ByteBuffer.allocate(5).put((byte) 0xFE).putInt(length).array()
                : new byte[] {(byte) length};
    }

    private Table system(String name, String columns, Cluster cluster) {
        return container
                .table("SYS." + name, "toid RAW(16), version#, " + columns)
                .inCluster(cluster, "toid", "version#");
    }

    private void spatial(String name, String idByte, Form form, String members) {
        name(
                "MDSYS." + name,
                form,
                Stored.hex("3796C48378" + idByte + "407AE03400400B407D5F"),
                members,
                form == Form.VARRAY);
    }

    private UserType name(String name, Form form, Stored id, String members, boolean inLob) {
        ObjectName qualified = ObjectName.parse(name);
        int object = container.newObjectId();
        container.addUser(qualified.owner());
        container.otherObjects.add(dictionary -> new ObjectRows(dictionary, qualified)
                .object(object, 13, null)
                .set("oid$", id)
                .insert());
        UserType type = new UserType(form, name, id, members(members), inLob);
        declared.put(name, type);
        return type;
    }

    private UserTypes declare(String name, Form form, String members, boolean inLob, @Nullable Stored supertype) {
        UserType type = name(name, form, id(0x52CB_B025_A1ADL << 16 | declared.size()), members, inLob);
        types.row(type.id(), 1, type.id(), form == Form.OBJECT ? 108 : 122, supertype == null ? 0 : 0x2000, supertype);
        int number = 0;
        for (Map.Entry<String, UserType> entry : type.members().entrySet()) {
            List<@Nullable Object> row = new ArrayList<>(List.of(type.id(), 1));
            row.addAll(form == Form.OBJECT ? List.of(entry.getKey(), ++number) : List.of());
            row.addAll(description(entry.getValue()));
            (form == Form.OBJECT ? attributes : collections).row(row.toArray());
        }
        return this;
    }

    private List<@Nullable Object> description(UserType member) {
        if (member.form() != Form.SCALAR) {
            return List.of(member.id(), 1);
        }
        DataType type = scalar(member);
        int code = CODES.getOrDefault(type.kind(), type.kind().code());
        if (builtIn.add(code)) {
            types.row(id(code), 1, id(code), code, 0);
        }
        boolean number = type.kind() == TypeKind.NUMBER;
        int form = !type.kind().isText() ? 0 : type.national() ? 2 : 1;
        return number
                ? Arrays.asList(id(code), 1, type.precision(), 0, form, null, type.scale())
                : Arrays.asList(id(code), 1, null, 0, form, type.length(), null, type.scale(), type.precision());
    }

    static Stored id(long number) {
        return Stored.bytes(ByteBuffer.allocate(16).putLong(8, number).array());
    }

    private Map<String, UserType> members(String list) {
        Map<String, UserType> members = new LinkedHashMap<>();
        for (String member : list.split(",(?![^(]*\\))", -1)) {
            String[] words = member.strip().split(" ", 2);
            members.put(words[0], type(words[1]));
        }
        return members;
    }

    private UserType type(String text) {
        return declared.getOrDefault(text, new UserType(Form.SCALAR, text, id(0), Map.of(), false));
    }
}
