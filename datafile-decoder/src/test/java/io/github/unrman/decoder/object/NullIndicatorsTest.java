package io.github.unrman.decoder.object;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.object.NullIndicators.Empty;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.Span;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An object whose one attribute is an object with indicators of its own, as may be in a storage table. */
class NullIndicatorsTest {
    private static StoredColumn object(int position, StoredColumn attribute) {
        StoredMembers members = new StoredMembers(Images.object("T").userType(), List.of(attribute), null, null);
        return attribute.with(position, members);
    }

    private static Empty withOuter(int indicators) {
        Cells cells = new Cells(BitSet.valueOf(new long[] {0b111}));
        cells.set(0, Span.of(cells.append(new byte[] {(byte) indicators}, 0, 1), 1));
        return NullIndicators.of(object(0, object(1, new StoredColumn(2, OracleCharset.AL32UTF8, false, null))), cells);
    }

    @Test
    void aBitThatMayBeTheInnerObjectsDoesNotMakeTheOuterNull() {
        assertThat(withOuter(0b00)).isEqualTo(Empty.EXIST);
        assertThat(withOuter(0b10)).isEqualTo(Empty.UNKNOWN);
        assertThat(withOuter(0b11)).isEqualTo(Empty.ARE_NULL);
    }
}
