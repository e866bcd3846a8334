package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.RowFormat;
import java.util.List;

/**
 * How one database writes its changes, where Oracle varies or no source settles it.
 *
 * @param paddedKtb whether the payload of a KTB field starts at 8 rather than 4
 * @param arrays how an array update is laid out
 * @param supplemental whether undo records end in supplemental-log fields
 * @param startScnInSlot whether an active slot of a transaction table holds its start SCN rather than 0
 * @param markedChangeScn whether the SCN in a change header has the form that blocks use
 */
public record Dialect(
        RowFormat rows,
        boolean paddedKtb,
        ArrayLayout arrays,
        boolean supplemental,
        boolean startScnInSlot,
        boolean markedChangeScn) {

    public Bytes field(int length) {
        return wrap(new byte[length]);
    }

    /** A field of 32-bit numbers. */
    public byte[] words(int... values) {
        return field(Integer.BYTES * values.length).u32(0, values).array();
    }

    /** A field of 16-bit numbers. */
    public byte[] shorts(List<Integer> values) {
        Bytes field = field(Short.BYTES * values.size());
        for (int i = 0; i < values.size(); i++) {
            field.u16(Short.BYTES * i, values.get(i));
        }
        return field.array();
    }

    public Bytes wrap(byte[] bytes) {
        return new Bytes(rows.block(), bytes);
    }

    /** Whether this is a release with containers and marked SCNs. */
    public boolean modern() {
        return rows.block().wideScn();
    }
}
