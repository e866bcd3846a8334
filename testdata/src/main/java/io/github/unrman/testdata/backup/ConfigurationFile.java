package io.github.unrman.testdata.backup;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.random.RandomGenerator;

/** A stand-in for a control file or spfile: valid blocks that belong to no datafile. */
final class ConfigurationFile implements Member {
    private static final int CONTROL_FILE_BLOCK = 0x15;
    private static final int BACKUP_CONTROL_FILE = 4;
    private static final int TEXT = 128;

    private final Origin origin;
    private final int type;
    private final int blocks;
    private final String text;
    private final Tagger tagger;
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

    static Member spfile(Layout layout, Origin origin, int place) {
        RandomGenerator random = layout.random("spfile");
        String text = "*.db_block_size=8192\n*.open_cursors=300\n*.undo_tablespace='UNDOTBS1'\n";
        return new ConfigurationFile(layout, origin, place, Envelope.unknownType(random), random.nextInt(1, 4), text);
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
        ByteBuffer block = origin.format().newBlock(type, ++written);
        if (type == CONTROL_FILE_BLOCK && written == 1) {
            origin.describeIn(block, BACKUP_CONTROL_FILE);
        } else {
            block.put(TEXT, text.getBytes(StandardCharsets.US_ASCII));
        }
        tagger.mark(BlockFormat.sealed(block));
        return block;
    }
}
