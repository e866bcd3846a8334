package io.github.unrman.rman.codec;

/** Reads a whole KGC or bzip2 stream, block after block. */
final class BlockStreamDecoder implements Decoder {
    private enum Stage {
        HEADER,
        MARKER,
        BLOCK,
        ENDED
    }

    private final BlockDecoder blocks;
    private Input input = new Input();
    private Stage stage = Stage.ENDED;
    private long nextBit;

    BlockStreamDecoder(BlockDecoder blocks) {
        this.blocks = blocks;
    }

    @Override
    public void start(Input source) {
        input = source;
        stage = Stage.HEADER;
    }

    @Override
    public int read(byte[] plain, int offset, int length) {
        if (stage == Stage.HEADER) {
            nextBit = blocks.firstBlock(input);
            stage = Stage.MARKER;
        }
        while (stage != Stage.ENDED) {
            int count = stage == Stage.BLOCK ? blocks.read(plain, offset, length) : -1;
            if (count >= 0) {
                return count;
            }
            if (blocks.endsStream(input, nextBit, true)) {
                stage = Stage.ENDED;
            } else {
                nextBit = blocks.decode(input, nextBit);
                stage = Stage.BLOCK;
            }
        }
        return -1;
    }
}
