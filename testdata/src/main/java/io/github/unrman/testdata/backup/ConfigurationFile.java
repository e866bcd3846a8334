package io.github.unrman.testdata.backup;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** A stand-in for a control file or spfile: valid blocks that belong to no datafile. */
final class ConfigurationFile implements Member {
    private static final int CONTROL_FILE_BLOCK = 0x15;
    private static final int BACKUP_CONTROL_FILE = 4;
    private static final int TEXT = 128;
    private static final String PARAMETERS = "*.db_block_size=8192\n*.open_cursors=300\n*.undo_tablespace='UNDOTBS1'\n";

    private final Origin origin;
    private final int type;
    private final int blocks;
    private final String text;
    private final Tagger tagger;
    private SpfileBlocks form = SpfileBlocks.UNKNOWN_TYPE;
    private int written;

    private ConfigurationFile(Layout layout, Origin origin, int place, int type, int blocks, String text) {
        this.origin = origin;
        this.type = type;
        this.blocks = blocks;
        this.text = text;
        tagger = new Tagger(layout.get(Axis.SMALLFILE_TAG), layout.get(Axis.CHECKSUM), place);
    }

    static Member controlFile(Layout layout, Origin origin, int place) {
        int blocks = layout.random("control file").nextInt(8, 48);
        return new ConfigurationFile(
                layout, origin, place, CONTROL_FILE_BLOCK, blocks, "/u01/app/oracle/oradata/system01.dbf");
    }

    /** An spfile among datafiles. */
    static Member spfile(Layout layout, Origin origin, int place) {
        RandomGenerator random = layout.random("spfile");
        return new ConfigurationFile(
                layout, origin, place, Envelope.unknownType(random), random.nextInt(1, 4), PARAMETERS);
    }

    /** An spfile in a piece of its own. */
    static Member spfileAlone(Layout layout, Origin origin) {
        RandomGenerator random = layout.random("spfile");
        SpfileBlocks form = layout.get(Axis.SPFILE_BLOCKS);
        int type = form == SpfileBlocks.ANY_TYPE ? Envelope.anyType(random) : Envelope.unknownType(random);
        ConfigurationFile file = new ConfigurationFile(layout, origin, 1, type, random.nextInt(1, 4), PARAMETERS);
        file.form = form;
        return file;
    }

    @Override
    public DirectoryEntry entry() {
        return DirectoryEntry.ofOtherFile(blocks);
    }

    @Override
    public int remaining() {
        return blocks - written;
    }

    @Override
    public ByteBuffer next() {
        ByteBuffer bare = origin.format().allocate();
        written++;
        switch (form) {
            case TEXT -> bare.put(0, text.getBytes(StandardCharsets.US_ASCII));
            case NOISE ->
                new SplittableRandom(written)
                        .longs(bare.capacity() / Long.BYTES)
                        .forEach(bare::putLong);
            case ZEROS -> {}
            case UNKNOWN_TYPE, ANY_TYPE -> {
                return validBlock();
            }
        }
        return bare.clear();
    }

    private ByteBuffer validBlock() {
        ByteBuffer block = origin.format().newBlock(type, written);
        if (type == CONTROL_FILE_BLOCK && written == 1) {
            origin.describeIn(block, BACKUP_CONTROL_FILE);
        } else {
            block.put(TEXT, text.getBytes(StandardCharsets.US_ASCII));
        }
        tagger.mark(BlockFormat.sealed(block));
        return block;
    }
}
