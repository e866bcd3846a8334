package io.github.unrman.decoder.value;

import io.github.unrman.decoder.value.MultiByte.Form;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The character sets that can be read, with Oracle's ids and the nearest charsets of the JDK. */
public enum OracleCharset {
    US7ASCII(1, "US-ASCII"),
    WE8DEC(2, "ISO-8859-1"),
    US8PC437(4, "IBM437"),
    WE8PC850(10, "IBM850"),
    IN8ISCII(25, "x-ISCII91"),
    WE8ISO8859P1(31, "ISO-8859-1"),
    EE8ISO8859P2(32, "ISO-8859-2"),
    SE8ISO8859P3(33, "ISO-8859-3"),
    NEE8ISO8859P4(34, "ISO-8859-4"),
    CL8ISO8859P5(35, "ISO-8859-5"),
    AR8ISO8859P6(36, "ISO-8859-6"),
    EL8ISO8859P7(37, "ISO-8859-7"),
    IW8ISO8859P8(38, "ISO-8859-8"),
    WE8ISO8859P9(39, "ISO-8859-9"),
    TH8TISASCII(41, "x-windows-874"),
    VN8MSWIN1258(45, "windows-1258"),
    WE8ISO8859P15(46, "ISO-8859-15"),
    BLT8ISO8859P13(47, "ISO-8859-13"),
    RU8PC866(152, "IBM866"),
    EE8MSWIN1250(170, "windows-1250"),
    CL8MSWIN1251(171, "windows-1251"),
    EL8MSWIN1253(174, "windows-1253"),
    IW8MSWIN1255(175, "windows-1255"),
    TR8MSWIN1254(177, "windows-1254"),
    WE8MSWIN1252(178, "windows-1252"),
    BLT8MSWIN1257(179, "windows-1257"),
    CL8KOI8R(196, "KOI8-R"),
    AR8MSWIN1256(560, "windows-1256"),
    JA16EUC(830, "EUC-JP", Form.EUC_JP),
    JA16SJIS(832, "windows-31j", Form.SHIFT_JIS),
    JA16EUCTILDE(837, "EUC-JP", Form.EUC_JP),
    JA16SJISTILDE(838, "windows-31j", Form.SHIFT_JIS),
    KO16KSC5601(840, "EUC-KR", Form.DOUBLE_BYTE),
    KO16MSWIN949(846, "x-windows-949", Form.DOUBLE_BYTE),
    ZHS16CGB231280(850, "GB2312", Form.DOUBLE_BYTE),
    ZHS16GBK(852, "GBK", Form.DOUBLE_BYTE),
    ZHS32GB18030(854, "GB18030", Form.GB18030),
    ZHT32EUC(860, "x-EUC-TW", Form.EUC_TW),
    ZHT16BIG5(865, "Big5", Form.DOUBLE_BYTE),
    ZHT16MSWIN950(867, "x-windows-950", Form.DOUBLE_BYTE),
    ZHT16HKSCS(868, "x-MS950-HKSCS-XP", Form.DOUBLE_BYTE),
    UTF8(871, "CESU-8"),
    AL32UTF8(873, "UTF-8"),
    AL16UTF16(2000, "UTF-16BE"),
    /** Only as the text of old CLOBs. */
    AL16UTF16LE(2002, "UTF-16LE");

    private static final Map<OracleCharset, Transcoder> TRANSCODERS = new ConcurrentHashMap<>();

    private final int id;
    private final String javaName;
    private final @Nullable Form form;

    OracleCharset(int id, String javaName) {
        this(id, javaName, null);
    }

    OracleCharset(int id, String javaName, @Nullable Form form) {
        this.id = id;
        this.javaName = javaName;
        this.form = form;
    }

    public static @Nullable OracleCharset ofId(int id) {
        for (OracleCharset charset : values()) {
            if (charset.id == id) {
                return charset;
            }
        }
        return null;
    }

    /** A set by its name in any letter case, alone or at the end of an NLS_LANG. */
    public static OracleCharset named(String name) {
        String wanted = name.substring(name.lastIndexOf('.') + 1).strip();
        for (OracleCharset charset : values()) {
            if (charset.name().equalsIgnoreCase(wanted)) {
                return charset;
            }
        }
        throw Refusal.usage("unknown character set '" + name + "'; use one of Oracle's names: "
                + String.join(
                        ", ", Arrays.stream(values()).map(Enum::name).sorted().toList()));
    }

    public int id() {
        return id;
    }

    /** Decodes a name. Bytes that are not of this set show as U+FFFD, so that one odd name does not hide the rest. */
    public String decode(byte[] data, int offset, int length) {
        Transcoder transcoder = transcoder();
        byte[] utf8 = new byte[transcoder.maxUtf8Length(length) + ValueDecoder.SLACK];
        int end = transcoder.toUtf8(
                Arrays.copyOfRange(data, offset, offset + length + ValueDecoder.SLACK), 0, length, utf8, 0);
        return end == Transcoder.MALFORMED
                ? new String(data, offset, length, Charset.forName(javaName))
                : new String(utf8, 0, end, StandardCharsets.UTF_8);
    }

    public Transcoder transcoder() {
        return TRANSCODERS.computeIfAbsent(this, OracleCharset::newTranscoder);
    }

    /** Why text that this set cannot decode is bad. */
    public UnreadableValue fault() {
        return new UnreadableValue(
                "is not " + this + " text", Remedy.use(Setting.CHARSET, "if it is in another character set"));
    }

    private List<Charset> bases() {
        Charset base = Charset.forName(javaName);
        // Oracle's HKSCS lies over code page 950, with its private-use areas.
        return this == ZHT16HKSCS ? List.of(base, Charset.forName(ZHT16MSWIN950.javaName)) : List.of(base);
    }

    private Transcoder newTranscoder() {
        return switch (this) {
            case UTF8, AL32UTF8 -> new Utf8();
            case AL16UTF16, AL16UTF16LE -> new Utf16(this == AL16UTF16);
            default -> {
                CodeChart chart = new CodeChart(name(), bases());
                yield form == null ? new SingleByte(chart) : new MultiByte(chart, form);
            }
        };
    }
}
