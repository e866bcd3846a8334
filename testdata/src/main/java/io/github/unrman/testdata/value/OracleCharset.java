package io.github.unrman.testdata.value;

import java.sql.SQLException;
import oracle.sql.CharacterSet;

/** A character set, with Oracle's own conversion tables. */
public final class OracleCharset {
    public static final OracleCharset AL32UTF8 = named("AL32UTF8");
    public static final OracleCharset AL16UTF16 = named("AL16UTF16");

    private final String name;
    private final CharacterSet set;

    private OracleCharset(String name, int id) {
        this.name = name;
        this.set = CharacterSet.make(id);
    }

    /** Takes Oracle's name for it, such as WE8MSWIN1252. */
    public static OracleCharset named(String name) {
        try {
            return new OracleCharset(
                    name, CharacterSet.class.getField(name + "_CHARSET").getInt(null));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Oracle's driver has no character set " + name, e);
        }
    }

    public String name() {
        return name;
    }

    public int id() {
        return set.getOracleId();
    }

    /** Oracle numbers its multibyte sets from 800. */
    public boolean multibyte() {
        return id() >= 800;
    }

    public int mostBytesPerCharacter() {
        return switch (name) {
            case "AL32UTF8", "ZHS32GB18030", "ZHT32EUC" -> 4;
            case "UTF8", "JA16EUC", "JA16EUCTILDE" -> 3;
            default -> multibyte() ? 2 : 1;
        };
    }

    public byte[] encode(String text) {
        try {
            return set.convert(text);
        } catch (SQLException e) {
            throw new IllegalArgumentException(name + " cannot hold " + text, e);
        }
    }
}
