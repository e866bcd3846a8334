package io.github.unrman.decoder.object;

import io.github.unrman.decoder.value.UnreadableValue;
import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.Parts;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.UserTypes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A Jazzer target. The first byte picks a type. The rest is read as a packed image of it, and a geometry's then as WKB.
 * Any bytes give a bad value, or one that can be taken apart again.
 */
public final class ObjectFuzzer {
    static final OracleType NUMBER = OracleType.of(Kind.NUMBER);
    static final OracleType TEXT = OracleType.sized(Kind.VARCHAR2, 80, false);
    static final OracleType NUMBERS = Images.varray(NUMBER);
    static final OracleType GEOMETRY =
            Images.object("SDO_GEOMETRY", NUMBER, NUMBER, Images.object("P", NUMBER, NUMBER, NUMBER), NUMBERS, NUMBERS);
    private static final OracleType LINE = Images.object(
            "LINE", TEXT, Images.object("I", OracleType.of(Kind.DATE), OracleType.of(Kind.NUMBER, 30, 2)), NUMBERS);
    private static final List<OracleType> TYPES =
            List.of(GEOMETRY, Images.varray(LINE), Images.varray(Images.varray(TEXT)));

    private ObjectFuzzer() {}

    /** Valid inputs, so that a run with no corpus gets past the headers at once. */
    static List<byte[]> seeds() {
        UserTypes types = new UserTypes(new Database("FUZZ").root())
                .object("A.I", "D DATE, N NUMBER")
                .object("A.LINE", "T VARCHAR2(80), I A.I, N MDSYS.SDO_ORDINATE_ARRAY")
                .varray("A.LINES", "A.LINE")
                .varray("A.TEXTS", "VARCHAR2(80)")
                .varray("A.GRID", "A.TEXTS");
        List<Object> line = List.of("é", List.of("2020-01-01T00:00", 1.5), Arrays.asList(1, null));
        List<byte[]> seeds = new ArrayList<>();
        seeds.add(seed(1, types.image("A.LINES", Arrays.asList(line, null, Arrays.asList(null, null, null)))));
        seeds.add(seed(2, types.image("A.GRID", Arrays.asList(List.of("a", "b".repeat(300)), List.of(), null))));
        for (List<?> geometry : List.of(
                Arrays.asList(3001, null, List.of(1, 2, 3), null, null),
                Arrays.asList(3302, null, null, List.of(1, 4, 2, 1, 2, 1, 4, 2, 1), List.of(0, 0, 0, 1, 1, 1, 2, 2, 2)),
                Arrays.asList(
                        2004,
                        null,
                        null,
                        List.of(1, 1, 1, 3, 1003, 1, 11, 2003, 3),
                        List.of(7, 7, 0, 0, 9, 0, 0, 9, 0, 0, 1, 1, 2, 2)))) {
            seeds.add(seed(0, types.image("MDSYS.SDO_GEOMETRY", geometry)));
        }
        return seeds;
    }

    /** An input that starts with a set high bit holds changes to a seed, as pairs of a place and a byte. */
    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length > 0 && input[0] < 0) {
            byte[] changed = Seeds.ALL.get((input[0] & 0x7F) % Seeds.ALL.size()).clone();
            for (int i = 1; i + 1 < input.length; i += 2) {
                changed[(input[i] & 0xFF) % changed.length] = input[i + 1];
            }
            read(changed);
        } else if (input.length > 0) {
            read(input);
        }
    }

    /** Tells whether it gave a value. */
    static boolean read(byte[] input) {
        OracleType type = TYPES.get((input[0] & 0xFF) % TYPES.size());
        Column column = new Column("C", type, TypeMapping.of(type, null));
        BytesVector value;
        try {
            value = Images.decode(column, Arrays.copyOfRange(input, 1, input.length));
        } catch (UnreadableValue expected) {
            return false;
        }
        if (value.nullCount() > 0) {
            return false;
        } else if (column.isNested()) {
            Images.text(new Parts(column).unpack(value, 0, 1), 0);
        }
        return true;
    }

    private static byte[] seed(int type, byte[] image) {
        return ByteBuffer.allocate(1 + image.length).put((byte) type).put(image).array();
    }

    private static final class Seeds {
        static final List<byte[]> ALL = seeds();
    }
}
