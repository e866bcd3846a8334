package io.github.unrman.testdata.backup;

import io.github.unrman.testdata.backup.codec.BatchingStream;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.backup.codec.Wrapper;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.CipherOutputStream;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The streams that stand between stored blocks and a piece. Closing one closes the piece. */
final class PieceBody {
    private static final int GAP_BYTES = 24;
    private static final int AES_BYTES = 16;

    private PieceBody() {}

    /** How many of a piece's blocks go straight into it, before {@link #open}. */
    static int plainBlocks(Layout layout, int blocks) {
        return layout.get(Axis.ODDITY) == Oddity.NONE ? Math.min(layout.get(Axis.PLAIN_BLOCKS), blocks * 3 / 4) : 0;
    }

    static OutputStream open(Layout layout, PieceFile piece) throws IOException {
        return switch (layout.get(Axis.ODDITY)) {
            case NONE -> layout.get(Axis.CODEC) == Codec.NONE ? piece : compressing(layout, carried(layout, piece));
            case UNKNOWN_CODEC -> Wrapper.XZ.compressingTo(carried(layout, piece));
            case GAPS_BETWEEN_BLOCKS -> withGaps(piece);
            case ENCRYPTED -> {
                OutputStream encrypting = new CipherOutputStream(carried(layout, piece), cipher(layout));
                yield layout.get(Axis.CODEC) == Codec.NONE ? encrypting : compressing(layout, encrypting);
            }
        };
    }

    static OutputStream carried(Layout layout, PieceFile piece) {
        int headerBytes =
                Math.min(layout.get(Axis.CARRIER_HEADER), piece.format().size() / 2);
        return headerBytes == 0 ? piece : new Carriers(piece, layout, headerBytes);
    }

    private static OutputStream compressing(Layout layout, OutputStream out) throws IOException {
        return new Chunking(layout).compressingTo(out);
    }

    private static OutputStream withGaps(PieceFile piece) {
        return new BatchingStream(piece, piece.format().size()) {
            @Override
            protected void writeBatch(byte[] block, int length) throws IOException {
                piece.write(new byte[GAP_BYTES]);
                piece.write(block, 0, length);
            }
        };
    }

    private static Cipher cipher(Layout layout) {
        byte[] secret = new byte[2 * AES_BYTES];
        layout.random("key").nextBytes(secret);
        try {
            Cipher cipher = Cipher.getInstance("AES/CFB/NoPadding");
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(secret, 0, AES_BYTES, "AES"),
                    new IvParameterSpec(secret, AES_BYTES, AES_BYTES));
            return cipher;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
