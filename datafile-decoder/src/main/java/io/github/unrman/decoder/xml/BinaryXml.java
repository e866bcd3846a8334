package io.github.unrman.decoder.xml;

import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Turns documents into UTF-8 text as their bytes arrive, one after the other, on one thread. What is wrong with a
 * document is an {@link UnreadableLob}, whose message holds nothing of its content.
 */
public final class BinaryXml {
    /** How every such message starts. */
    public static final String FAULT = "its binary XML ";

    /** Of one instruction, of one start tag, and of a whole document of version 2. */
    static final int MAX_HELD_BYTES = 64 << 20;

    static final String TOO_LARGE = "has a part of over " + (MAX_HELD_BYTES >> 20) + " MB that must be read whole";

    private static final int START = 0x9F;
    private static final int FIRST_ROOM = 16 << 10;

    /** Takes the text. Nothing here checks that it is UTF-8. */
    public interface Output {
        void write(byte[] data, int offset, int length);
    }

    private final Vocabulary vocabulary;
    private final long moment;
    private final XmlText text = new XmlText();
    private ByteBuffer held = ByteBuffer.allocate(FIRST_ROOM);
    private @Nullable Instructions instructions;
    private @Nullable OracleDecoder oracle;

    /** The moment is the SCN of the rows. */
    public BinaryXml(Vocabulary vocabulary, long moment) {
        this.vocabulary = vocabulary;
        this.moment = moment;
    }

    public void start(Output output) {
        held = held.capacity() > FIRST_ROOM ? ByteBuffer.allocate(FIRST_ROOM) : held.clear();
        instructions = null;
        text.start(output);
    }

    public void write(byte[] data, int offset, int length) {
        for (int at = offset, end = offset + length; at < end; ) {
            if (!held.hasRemaining()) {
                makeRoom();
            }
            int count = Math.min(end - at, held.remaining());
            held.put(data, at, count);
            text.allowFor(count);
            at += count;
        }
    }

    public void finish() {
        if (instructions == null && held.position() == 0) {
            return;
        }
        read();
        if (instructions == null) {
            byte[] whole = new byte[held.position()];
            held.get(0, whole);
            oracle().decode(whole, new XmlWriter(text));
        } else {
            require(instructions.ended(), "is cut short");
        }
        text.flush();
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw fault(otherwise);
        }
    }

    static UnreadableLob fault(String cause) {
        return new UnreadableLob(FAULT + cause, Remedy.use(Setting.COLUMN_TYPE, "NAME=bytes", "to keep it as stored"));
    }

    /** The room doubles, so that an instruction is tried only a few times however long it is. */
    private void makeRoom() {
        read();
        if (!held.hasRemaining()) {
            require(held.capacity() < MAX_HELD_BYTES, TOO_LARGE);
            held = ByteBuffer.allocate(2 * held.capacity()).put(held.flip());
        }
    }

    /** Carries out the whole instructions of version 1, and keeps the rest. */
    private void read() {
        if (instructions == null) {
            require(held.position() > 1 && Byte.toUnsignedInt(held.get(0)) == START, "does not start as such");
            int version = Byte.toUnsignedInt(held.get(1));
            if (version == 2) {
                oracle();
                return;
            }
            require(version == 1, "is of the unknown version " + version);
            instructions = new Instructions(new DocumentTokens(vocabulary, moment), new XmlWriter(text));
        }
        held.flip();
        try {
            while (held.hasRemaining()) {
                instructions.next(held.mark());
            }
        } catch (BufferUnderflowException e) {
            held.reset();
        }
        held.compact();
    }

    private OracleDecoder oracle() {
        if (oracle == null) {
            oracle = OracleDecoder.in(vocabulary.parserJars());
        }
        return oracle;
    }
}
