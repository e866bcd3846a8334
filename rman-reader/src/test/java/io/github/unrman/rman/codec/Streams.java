package io.github.unrman.rman.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Inputs for the codec tests, and plain ways to decode them. */
final class Streams {
    /** More seeds for a longer run: -Dunrman.seeds=N. */
    static final int SEEDS = Integer.getInteger("unrman.seeds", 10);

    private Streams() {}

    /** Runs, repeats and noise over alphabets of many sizes. */
    static byte[] mixed(long seed, int length) {
        Random random = new Random(seed);
        byte[] plain = new byte[length];
        for (int at = 0; at < length; ) {
            int end = Math.min(length, at + 1 + random.nextInt(1 << random.nextInt(11)));
            int alphabet = 1 << random.nextInt(9);
            int base = random.nextInt(256);
            int distance = at > 0 && random.nextInt(3) == 0 ? 1 + random.nextInt(at) : 0;
            for (; at < end; at++) {
                plain[at] = distance > 0 ? plain[at - distance] : (byte) (base + random.nextInt(alphabet));
            }
        }
        return plain;
    }

    static byte[] encode(Codec codec, byte[] plain) {
        return encoder(codec).encode(plain);
    }

    static io.github.unrman.testdata.backup.codec.Codec encoder(Codec codec) {
        return io.github.unrman.testdata.backup.codec.Codec.valueOf(
                codec == Codec.DEFLATE ? "RAW_DEFLATE" : codec.name());
    }

    static Input input(byte[] bytes) {
        return new Input().open(bytes, 0, bytes.length);
    }

    static byte[] decode(Codec codec, byte[] stream) {
        try (Decoder decoder = codec.newDecoder()) {
            return drain(decoder, input(stream), 8192);
        }
    }

    static byte[] drain(Decoder decoder, Input input, int step) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        byte[] buffer = new byte[step + 3];
        decoder.start(input);
        for (int count; (count = decoder.read(buffer, 3, step)) >= 0; ) {
            plain.write(buffer, 3, count);
        }
        return plain.toByteArray();
    }

    /** Whether the bytes decode. Any failure but the typed one is passed on. */
    static boolean decodes(Decoder decoder, byte[] stream) {
        byte[] buffer = new byte[1 << 16];
        try {
            decoder.start(input(stream));
            // A valid stream may expand without practical end, and stopping it is the caller's job.
            long total = 0;
            for (int count; total < 64 << 20 && (count = decoder.read(buffer, 0, buffer.length)) >= 0; ) {
                total += count;
            }
            return true;
        } catch (MalformedStream e) {
            return false;
        }
    }

    /** The bit offsets of the markers at which a block decodes. */
    static List<Long> soundBlocks(BlockDecoder decoder, byte[] stream) {
        List<Long> sound = new ArrayList<>();
        for (long bit = -1; (bit = decoder.findBlock(stream, bit + 1, stream.length)) >= 0; ) {
            try {
                decoder.decode(input(stream), bit);
                sound.add(bit);
            } catch (MalformedStream e) {
                assertThat(decoder.length()).isZero();
            }
        }
        return sound;
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            joined.writeBytes(part);
        }
        return joined.toByteArray();
    }
}
