package io.github.unrman.decoder.guess;

import io.github.unrman.model.OracleType;

/** A type with no parameters to learn, whose every value has a telling shape. */
record ShapeEvidence(OracleType.Kind kind, Shape shape) implements Evidence {
    interface Shape {
        boolean fits(byte[] data, int offset, int length);
    }

    @Override
    public boolean admits(byte[] data, int offset, int length) {
        return shape.fits(data, offset, length);
    }

    @Override
    public OracleType type() {
        return OracleType.of(kind);
    }
}
