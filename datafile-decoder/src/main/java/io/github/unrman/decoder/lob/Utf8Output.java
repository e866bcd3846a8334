package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Sector;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.Transcoder;
import io.github.unrman.decoder.value.ValueDecoder;
import java.util.Arrays;

/** Turns pieces of text into UTF-8. A character may lie across two of them. Reused. */
final class Utf8Output implements LobOutput {
    /** One byte less than the longest character, a pair of surrogates in UTF8. */
    private static final int MAX_UNFINISHED = 5;

    private OracleCharset charset = OracleCharset.AL16UTF16;
    private Transcoder transcoder = charset.transcoder();
    private LobOutput next = (data, offset, length) -> {};
    private byte[] stored = new byte[0];
    private byte[] utf8 = new byte[0];
    private int unfinished;

    void start(OracleCharset storedIn, LobOutput output) {
        if (storedIn != charset) {
            charset = storedIn;
            transcoder = storedIn.transcoder();
        }
        next = output;
        unfinished = 0;
    }

    @Override
    public void expect(long bytes) {
        next.expect(bytes / 2);
    }

    /** Where no checksum vouches for a page, a whole sector of NULs in text is taken for one that the disk has lost. */
    @Override
    public void write(LobPage page, int length) {
        Block block = page.block();
        if (!CacheHeader.hasChecksum(block)) {
            Block used = block.slice(0, page.content().offset() - block.offset() + length);
            for (int at = Sector.SIZE; at < used.size(); at += Sector.SIZE) {
                if (Sector.isZeroed(used, at)) {
                    throw new LostRow("a page of its text has no checksum, and a sector of zeros", false);
                }
            }
        }
        LobOutput.super.write(page, length);
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        int total = unfinished + length;
        if (stored.length < total + ValueDecoder.SLACK) {
            stored = Arrays.copyOf(stored, total + MAX_UNFINISHED + ValueDecoder.SLACK);
            utf8 = new byte[3 * stored.length];
        }
        System.arraycopy(data, offset, stored, unfinished, length);
        for (int held = 0; held <= Math.min(total, MAX_UNFINISHED); held++) {
            int end = transcoder.toUtf8(stored, 0, total - held, utf8, 0);
            if (end != Transcoder.MALFORMED) {
                next.write(utf8, 0, end);
                System.arraycopy(stored, total - held, stored, 0, held);
                unfinished = held;
                return;
            }
        }
        throw malformed();
    }

    void finish() {
        if (unfinished > 0) {
            throw malformed();
        }
    }

    private UnreadableLob malformed() {
        return new UnreadableLob(
                "the LOB " + charset.fault().reason(), charset.fault().remedy());
    }
}
