package io.github.unrman.rman.codec;

/**
 * Targets for Jazzer, which no build runs: give it this module's test class path and, for example,
 * {@code --target_class='io.github.unrman.rman.codec.CodecFuzzer$Kgc'}. Any exception that escapes is a finding.
 */
public final class CodecFuzzer {
    private final Decoder streams;
    private final BlockDecoder blocks;

    private CodecFuzzer(Codec codec) {
        streams = codec.newDecoder();
        blocks = codec.newBlockDecoder();
    }

    public static final class Kgc {
        private static final CodecFuzzer FUZZER = new CodecFuzzer(Codec.KGC);

        private Kgc() {}

        public static void fuzzerTestOneInput(byte[] data) {
            FUZZER.run(data);
        }
    }

    public static final class Bzip2 {
        private static final CodecFuzzer FUZZER = new CodecFuzzer(Codec.BZIP2);

        private Bzip2() {}

        public static void fuzzerTestOneInput(byte[] data) {
            FUZZER.run(data);
        }
    }

    /** Reads the bytes as a stream, and if that fails, as salvage would. */
    private void run(byte[] data) {
        if (!Streams.decodes(streams, data)) {
            Streams.soundBlocks(blocks, data);
        }
    }
}
