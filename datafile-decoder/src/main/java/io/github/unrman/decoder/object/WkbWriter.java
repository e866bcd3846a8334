package io.github.unrman.decoder.object;

import io.github.unrman.decoder.value.UnreadableValue;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Writes one SDO_GEOMETRY as little-endian ISO WKB. The codes are those of Oracle's Spatial guide. Every ordinate must
 * belong to an element, and the elements must be what the geometry's kind announces.
 */
final class WkbWriter {
    // WKB's types. Oracle numbers the first three alike.
    private static final int POINT = 1;
    private static final int LINE = 2;
    private static final int POLYGON = 3;
    private static final int MULTI = 3;
    private static final int COLLECTION = 7;
    private static final int WITH_Z = 1000;
    private static final int WITH_M = 2000;

    private static final int ORACLE_COLLECTION = 4;
    private static final int ORACLE_MULTI = 4;
    private static final int COMPOUND_LINE = 4;
    private static final int OUTER_RING = 1003;
    private static final int HOLE = 2003;
    private static final int COMPOUND_OUTER_RING = 1005;
    private static final int COMPOUND_HOLE = 2005;
    private static final int STRAIGHT = 1;
    private static final int ARCS = 2;
    private static final int RECTANGLE = 3;
    private static final int CIRCLE = 4;
    private static final int TRIPLET = 3;

    /** Points, a line, or a polygon with its rings. */
    private record Shape(int type, List<double[]> paths) {}

    private final int dimensions;
    private final int measure;
    private final int kind;
    private final List<Shape> shapes = new ArrayList<>();

    WkbWriter(int gtype) {
        dimensions = gtype / 1000;
        measure = gtype / 100 % 10;
        kind = gtype % 100;
        boolean axesKnown = measure == 0
                ? dimensions == 2 || dimensions == 3
                : measure >= 3 && measure <= dimensions && dimensions <= 4;
        if (!axesKnown || kind < POINT || kind > ORACLE_MULTI + POLYGON) {
            throw new UnreadableValue("has SDO_GTYPE " + gtype + ", which WKB cannot hold", null);
        }
    }

    static int whole(double value) {
        require(value == (int) value);
        return (int) value;
    }

    byte[] ofPoint(double[] point) {
        require(kind == POINT && measure == 0);
        shapes.add(new Shape(POINT, List.of(Arrays.copyOf(point, dimensions))));
        return bytes();
    }

    byte[] of(double[] elements, double[] ordinates) {
        require(elements.length % TRIPLET == 0 && elements.length > 0 && elements[0] == 1);
        for (int at = 0; at < elements.length; ) {
            int type = whole(elements[at + 1]);
            int reading = whole(elements[at + 2]);
            int from = whole(elements[at]) - 1;
            at += TRIPLET;
            if (type == COMPOUND_LINE || type == COMPOUND_OUTER_RING || type == COMPOUND_HOLE) {
                require(reading > 0 && reading <= (elements.length - at) / TRIPLET);
                for (int part = 0; part < reading; part++, at += TRIPLET) {
                    require(elements[at + 1] == LINE);
                    requireStraight(whole(elements[at + 2]));
                }
                type = type == COMPOUND_LINE ? LINE : type == COMPOUND_HOLE ? HOLE : OUTER_RING;
                reading = STRAIGHT;
            }
            int to = at < elements.length ? whole(elements[at]) - 1 : ordinates.length;
            require(from < to && to <= ordinates.length && (to - from) % dimensions == 0);
            add(type, reading, Arrays.copyOfRange(ordinates, from, to));
        }
        return bytes();
    }

    private void add(int type, int reading, double[] path) {
        int points = path.length / dimensions;
        if (type == POINT && reading > 0) {
            require(reading == points);
            for (int from = 0; from < path.length; from += dimensions) {
                shapes.add(new Shape(POINT, List.of(Arrays.copyOfRange(path, from, from + dimensions))));
            }
        } else if (type == LINE) {
            requireStraight(reading);
            require(points >= 2);
            shapes.add(new Shape(LINE, List.of(path)));
        } else if (type == OUTER_RING) {
            shapes.add(new Shape(POLYGON, new ArrayList<>(List.of(ring(reading, path, true)))));
        } else if (type == HOLE) {
            require(!shapes.isEmpty() && shapes.get(shapes.size() - 1).type() == POLYGON);
            shapes.get(shapes.size() - 1).paths().add(ring(reading, path, false));
        } else {
            throw new UnreadableValue(
                    "has an element of type " + type + " and interpretation " + reading + ", which WKB cannot hold",
                    null);
        }
    }

    /** A rectangle's outer ring runs counterclockwise, and a hole clockwise. */
    private double[] ring(int reading, double[] path, boolean outer) {
        if (reading == RECTANGLE && dimensions == 2) {
            require(path.length == 4);
            int first = outer ? 2 : 0;
            return new double[] {
                path[0],
                path[1],
                path[first],
                path[3 - first],
                path[2],
                path[3],
                path[2 - first],
                path[1 + first],
                path[0],
                path[1]
            };
        }
        requireStraight(reading);
        int last = path.length - dimensions;
        require(path.length >= 4 * dimensions && path[0] == path[last] && path[1] == path[last + 1]);
        return path;
    }

    private byte[] bytes() {
        int size = 1 + 2 * Integer.BYTES;
        for (Shape shape : shapes) {
            require(kind == ORACLE_COLLECTION || shape.type() == kind % ORACLE_MULTI);
            size += 1 + 2 * Integer.BYTES;
            for (double[] path : shape.paths()) {
                size += Integer.BYTES + path.length * Double.BYTES;
            }
        }
        ByteBuffer out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        if (kind < ORACLE_COLLECTION) {
            require(shapes.size() == 1);
        } else {
            header(kind == ORACLE_COLLECTION ? COLLECTION : kind - ORACLE_MULTI + MULTI, out)
                    .putInt(shapes.size());
        }
        for (Shape shape : shapes) {
            header(shape.type(), out);
            if (shape.type() == POLYGON) {
                out.putInt(shape.paths().size());
            }
            for (double[] path : shape.paths()) {
                coordinates(path, shape.type() == POINT ? out : out.putInt(path.length / dimensions));
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private ByteBuffer header(int type, ByteBuffer out) {
        boolean height = dimensions - Integer.signum(measure) == 3;
        return out.put((byte) 1).putInt(type + (height ? WITH_Z : 0) + (measure > 0 ? WITH_M : 0));
    }

    /** WKB has the measure last. Only a measure may be NULL, and is then NaN. */
    private void coordinates(double[] path, ByteBuffer out) {
        for (int point = 0; point < path.length; point += dimensions) {
            for (int axis = 0; axis < dimensions; axis++) {
                if (axis != measure - 1) {
                    require(!Double.isNaN(path[point + axis]));
                    out.putDouble(path[point + axis]);
                }
            }
            if (measure > 0) {
                out.putDouble(path[point + measure - 1]);
            }
        }
    }

    private static void requireStraight(int reading) {
        if (reading == ARCS || reading == CIRCLE) {
            throw new UnreadableValue(
                    "has " + (reading == ARCS ? "an arc" : "a circle") + ", which WKB cannot hold", null);
        }
        require(reading == STRAIGHT);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new UnreadableValue("has a kind, elements and ordinates that do not fit together as WKB", null);
        }
    }
}
