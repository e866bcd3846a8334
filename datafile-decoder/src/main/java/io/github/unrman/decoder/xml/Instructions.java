package io.github.unrman.decoder.xml;

import static io.github.unrman.decoder.xml.BinaryXml.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.unrman.decoder.value.StoredValues;
import io.github.unrman.decoder.xml.TokenSet.Name;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Carries out one document of version 1. An instruction has no effect until all its bytes have been read. */
final class Instructions {
    private static final int LAST_SHORT_TEXT = 0x3F;
    private static final int FIRST_NUMBER = 0x60;
    private static final int LAST_NUMBER = 0x74;
    private static final int TEXT_16 = 0x8A;
    private static final int TEXT_64 = 0x8B;
    private static final int EMPTY = 0x8F;
    private static final int MAX_VALUE_16 = 0x3FFF;
    private static final int HAS_GUID = 0x04;
    private static final int HAS_DOCUMENT_ID = 0x08;
    private static final int HAS_PATH = 0x10;
    private static final int LONG_LENGTHS = 0x40;
    private static final int GUID_BYTES = 16;
    private static final int HAS_PREFIX = 0x08;
    private static final int SPACES_AT_ONCE = 4096;

    /** An element or attribute. Without a prefix, it takes that of its namespace. */
    private record Node(Name name, @Nullable String prefix) {}

    /** An open element, or the document. */
    private static final class Parent {
        @Nullable
        Node lastChild;

        boolean inRun;
    }

    private final DocumentTokens tokens;
    private final XmlWriter out;
    private final Deque<Parent> outer = new ArrayDeque<>();
    private Parent parent = new Parent();
    private @Nullable Node attribute;
    private boolean attributeHasValue;
    private int flags = -1;
    private boolean ended;

    Instructions(DocumentTokens tokens, XmlWriter out) {
        this.tokens = tokens;
        this.out = out;
    }

    boolean ended() {
        return ended;
    }

    /** Throws {@link BufferUnderflowException} if the instruction is not all there yet. */
    void next(ByteBuffer in) {
        require(!ended, "goes on after its end");
        int opcode = u8(in);
        if (isValue(opcode)) {
            value(take(in, valueLength(opcode, in)), opcode);
            return;
        }
        require(attribute == null || opcode == 0xD9, "has an attribute that holds more than a value");
        switch (opcode) {
            case 0x9F -> start(in);
            case 0x9E -> document(in);
            case 0xA0 -> {
                out.finish();
                ended = true;
            }
            case 0xA3, 0xA4, 0xA5 -> out.text(joined(take(in, length(in, opcode - 0xA3))));
            case 0xA6, 0xA7, 0xA8 -> out.cdata(joined(take(in, length(in, opcode - 0xA6))));
            case 0xAB, 0xAC, 0xAD -> out.comment(string(take(in, length(in, opcode - 0xAB))));
            case 0xA9 -> processingInstruction(u8(in), u8(in), in);
            case 0xAA -> processingInstruction(u32(in), u16(in), in);
            case 0xEA -> whiteSpace(u8(in), 5);
            case 0xEB -> whiteSpace(u16(in), 13);
            case 0xEC -> whiteSpace(length(in, 2), 61);
            case 0xC0, 0xC2 -> {
                int kind = u8(in);
                if (kind > LAST_SHORT_TEXT && kind != EMPTY && !isNumber(kind)) {
                    throw BinaryXml.fault(unknown("kind of value", kind));
                }
                whole(valueLength(kind, in), opcode == 0xC0 ? u16(in) : u32(in), kind, in);
            }
            case 0xC1, 0xC3 -> whole(valueLength(TEXT_16, in), opcode == 0xC1 ? u16(in) : u32(in), TEXT_16, in);
            case 0xC8, 0xC9 -> open(new Node(tokens.name(opcode == 0xC8 ? u16(in) : u32(in)), null));
            case 0xD2, 0xD3 -> openWithPrefix(opcode == 0xD3, in);
            case 0xD5 -> open(repeated());
            case 0xD7, 0xD8 -> parent.inRun = opcode == 0xD7;
            case 0xD9 -> close();
            case 0xDD -> {
                DocumentTokens.Prefix prefix = tokens.prefix(u16(in));
                out.declare(prefix.text(), tokens.namespace(prefix.namespace()));
            }
            case 0xAE, 0xAF -> {
                long length = length(in, opcode - 0xAE);
                tokens.defineNamespace(u32(in), string(take(in, length)));
            }
            case 0xB2 -> definePrefix(u8(in), u32(in), u16(in), in);
            case 0xB4, 0xB5 -> defineName(length(in, opcode - 0xB4), u8(in), u32(in), u32(in), in);
            case 0x95, 0x96, 0x97, 0x98, 0x9A -> declaration(opcode, take(in, u16(in)));
            case 0xFE -> {
                int kind = u8(in);
                require(kind == 2 || kind == 3, unknown("extended instruction", kind));
                declaration(opcode << 8 | kind, take(in, u16(in)));
            }
            case 0x9B -> out.endDoctype();
            default -> throw BinaryXml.fault(unknown("instruction", opcode));
        }
    }

    private void start(ByteBuffer in) {
        require(flags < 0, "has several sections");
        in.get();
        int given = u8(in);
        if (given >= 0x80) {
            throw BinaryXml.fault(unknown("flags", given));
        }
        if ((given & HAS_GUID) != 0) {
            byte[] guid = new byte[GUID_BYTES];
            in.get(guid);
            tokens.useSet(HexFormat.of().formatHex(guid));
        }
        int fields = ((given & HAS_DOCUMENT_ID) != 0 ? 1 : 0) + ((given & HAS_PATH) != 0 ? 2 : 0);
        for (int i = 0; i < fields; i++) {
            take(in, u8(in));
        }
        flags = given;
    }

    private void document(ByteBuffer in) {
        int encodingBytes = u8(in);
        int traits = u16(in);
        take(in, encodingBytes);
        if ((traits & 0x02) != 0) {
            out.prolog(
                    (traits & 0x88) == 0x88, (traits & 0x04) != 0, (traits & 0x01) == 0 ? null : (traits & 0x10) != 0);
        }
    }

    private void definePrefix(int length, long namespace, int id, ByteBuffer in) {
        tokens.definePrefix(id, new DocumentTokens.Prefix(string(take(in, length)), namespace));
    }

    private void defineName(long length, int kind, long id, long namespace, ByteBuffer in) {
        tokens.defineName(id, new Name(namespace, string(take(in, length)), (kind & 1) != 0));
    }

    private void processingInstruction(long length, int targetLength, ByteBuffer in) {
        ByteBuffer both = take(in, length);
        require(targetLength <= length, "has a malformed processing instruction");
        out.processingInstruction(string(take(both, targetLength)), string(both));
    }

    private void whiteSpace(long kindAndCount, int countBits) {
        int kind = (int) (kindAndCount >>> countBits);
        require(kind < 4, "has an unknown kind of white space");
        for (long left = kindAndCount & ((1L << countBits) - 1); left > 0; left -= SPACES_AT_ONCE) {
            out.text(UTF_8.encode(" \t\n\r".substring(kind, kind + 1).repeat((int) Math.min(left, SPACES_AT_ONCE))));
        }
    }

    private void declaration(int opcode, ByteBuffer fields) {
        try {
            out.declaration(
                    switch (opcode) {
                        case 0x95 -> Doctype.start(field(fields), field(fields), field(fields));
                        case 0x96 -> Doctype.element(field(fields), field(fields));
                        case 0x97 -> Doctype.attribute(field(fields), field(fields), field(fields));
                        case 0x9A -> Doctype.notation(field(fields), field(fields), field(fields));
                        default ->
                            Doctype.entity(
                                    (opcode == 0xFE03 ? "%" : "") + field(fields),
                                    field(fields),
                                    field(fields),
                                    field(fields),
                                    opcode == 0xFE03 ? "" : field(fields));
                    },
                    opcode == 0x95);
        } catch (BufferUnderflowException e) {
            throw BinaryXml.fault(Doctype.MALFORMED);
        }
        // The extended ones end with one more byte.
        require(fields.equals(ByteBuffer.allocate(opcode > 0xFF ? 1 : 0)), Doctype.MALFORMED);
    }

    private void openWithPrefix(boolean longId, ByteBuffer in) {
        require(u8(in) == Short.BYTES, "has a prefix's id of an unknown size");
        long id = longId ? u32(in) : u16(in);
        int traits = u8(in);
        if (traits != HAS_PREFIX) {
            throw BinaryXml.fault(unknown("flags of an element", traits));
        }
        open(new Node(tokens.name(id), tokens.prefix(u16(in)).text()));
    }

    private void whole(long length, long id, int kind, ByteBuffer in) {
        ByteBuffer stored = take(in, length);
        open(new Node(tokens.name(id), null));
        value(stored, kind);
        close();
    }

    private void open(Node node) {
        if (node.name().attribute()) {
            attribute = node;
            attributeHasValue = false;
            return;
        }
        out.startElement(tokens.namespace(node.name().namespace()), node.name().local(), node.prefix());
        parent.lastChild = node;
        outer.push(parent);
        parent = new Parent();
    }

    private void value(ByteBuffer stored, int kind) {
        ByteBuffer text = isNumber(kind) ? number(stored) : joined(stored);
        if (attribute != null) {
            require(!attributeHasValue, "has an attribute that holds more than a value");
            attributeHasValue = true;
            out.attribute(
                    tokens.namespace(attribute.name().namespace()),
                    attribute.name().local(),
                    attribute.prefix(),
                    string(text));
        } else if (parent.inRun) {
            open(repeated());
            out.text(text);
            close();
        } else {
            out.text(text);
        }
    }

    private void close() {
        if (attribute == null) {
            out.endElement();
            parent = outer.pop();
        } else if (!attributeHasValue) {
            value(ByteBuffer.allocate(0), EMPTY);
        }
        attribute = null;
    }

    private Node repeated() {
        if (!parent.inRun || parent.lastChild == null) {
            throw BinaryXml.fault("repeats an element where there is none");
        }
        return parent.lastChild;
    }

    private long valueLength(int kind, ByteBuffer in) {
        if (kind == TEXT_16) {
            int length = u16(in);
            require(length <= MAX_VALUE_16, "has a value of an unknown kind");
            return length;
        }
        return kind == TEXT_64 ? length(in, 2) : kind == EMPTY ? 0 : kind + 1 - (isNumber(kind) ? FIRST_NUMBER : 0);
    }

    /** Instructions come in threes, with lengths of 1, 2 and 8 bytes. */
    private long length(ByteBuffer in, int rank) {
        require(rank < 2 || (flags & LONG_LENGTHS) != 0, "has a long length of an unknown size");
        return rank == 0 ? u8(in) : rank == 1 ? u16(in) : in.getLong();
    }

    private static boolean isValue(int opcode) {
        return opcode <= LAST_SHORT_TEXT
                || opcode == TEXT_16
                || opcode == TEXT_64
                || opcode == EMPTY
                || isNumber(opcode);
    }

    private static boolean isNumber(int opcode) {
        return opcode >= FIRST_NUMBER && opcode <= LAST_NUMBER;
    }

    private static ByteBuffer number(ByteBuffer stored) {
        int start = stored.arrayOffset();
        try {
            return UTF_8.encode(StoredValues.number(stored.array(), start, stored.remaining())
                    .stripTrailingZeros()
                    .toPlainString());
        } catch (IllegalArgumentException e) {
            throw BinaryXml.fault("has a malformed NUMBER");
        }
    }

    private static String unknown(String what, int code) {
        return "has the unknown " + what + " 0x"
                + HexFormat.of().withUpperCase().toHexDigits((byte) code);
    }

    private static String field(ByteBuffer fields) {
        return string(take(fields, u16(fields)));
    }

    private static String string(ByteBuffer bytes) {
        try {
            return UTF_8.newDecoder().decode(joined(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw BinaryXml.fault("has text that is not UTF-8");
        }
    }

    /** Oracle's encoder writes some characters as two surrogates of three bytes each. They are joined in place. */
    private static ByteBuffer joined(ByteBuffer text) {
        int end = text.position();
        for (int at = end; at < text.limit(); ) {
            if (text.get(at) == (byte) 0xED
                    && at + 6 <= text.limit()
                    && (text.getInt(at) & 0xFFF0C0FF) == 0xEDA080ED
                    && (text.getChar(at + 4) & 0xF0C0) == 0xB080) {
                text.put(end, new String(new char[] {surrogate(text, at), surrogate(text, at + 3)}).getBytes(UTF_8));
                end += 4;
                at += 6;
            } else {
                text.put(end++, text.get(at++));
            }
        }
        return text.limit(end);
    }

    private static char surrogate(ByteBuffer text, int at) {
        return (char) (0xD000 | (text.get(at + 1) & 0x3F) << 6 | (text.get(at + 2) & 0x3F));
    }

    private static ByteBuffer take(ByteBuffer in, long length) {
        require(length >= 0 && length < BinaryXml.MAX_HELD_BYTES, BinaryXml.TOO_LARGE);
        if (length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        ByteBuffer taken = in.slice(in.position(), (int) length);
        in.position(in.position() + (int) length);
        return taken;
    }

    private static int u8(ByteBuffer in) {
        return Byte.toUnsignedInt(in.get());
    }

    private static int u16(ByteBuffer in) {
        return in.getChar();
    }

    private static long u32(ByteBuffer in) {
        return Integer.toUnsignedLong(in.getInt());
    }
}
