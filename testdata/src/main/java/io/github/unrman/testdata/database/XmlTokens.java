package io.github.unrman.testdata.database;

import io.github.unrman.testdata.value.BinaryXmlEncoder;
import io.github.unrman.testdata.value.LobStream;
import io.github.unrman.testdata.value.Stored;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One set of XDB's token tables, and the binary XML that uses it. Encode every name before the tables are added. */
public final class XmlTokens implements BinaryXmlEncoder.Ids {
    private record Name(long namespace, String local, boolean attribute) {}

    private final Map<String, Long> namespaces = new LinkedHashMap<>(
            Map.of("http://www.w3.org/XML/1998/namespace", 1L, "http://xmlns.oracle.com/xdb/nonamespace", 7L));
    private final Map<Name, Long> names = new LinkedHashMap<>();
    private final Random random;
    private final String suffix;
    private final byte[] guid = new byte[16];

    public XmlTokens(long seed) {
        random = new Random(seed);
        random.nextBytes(guid);
        suffix = HexFormat.of().withUpperCase().formatHex(guid, 0, 13);
    }

    /** Adds the tables of some sets, in SYSAUX. */
    public static void addTo(Container container, XmlTokens... sets) {
        Tablespace sysaux = container.tablespace("SYSAUX");
        List<XmlTokens> all = List.of(sets);
        container
                .table("XDB.XDB$TTSET", "GUID RAW(16), TOKSUF VARCHAR2(26), FLAGS NUMBER, OBJ# NUMBER")
                .in(sysaux)
                .rows(all.size(), i -> new Object[] {all.get((int) i).guid, all.get((int) i).suffix, 0, 1});
        all.forEach(set -> set.addTables(container, sysaux));
    }

    /** A value for a column of {@code XMLTYPE BINARY XML}. */
    public LobStream encode(String document) {
        return LobStream.of(BinaryXmlEncoder.encode(document, this, null));
    }

    /** A value that is spelled out. */
    public static LobStream hex(String stream) {
        return LobStream.of(Stored.hex(stream).toBytes());
    }

    /** A value with the GUID of this set in its header. */
    public LobStream encodeWithGuid(String document) {
        return LobStream.of(BinaryXmlEncoder.encode(document, this, guid));
    }

    @Override
    public synchronized long namespace(String uri) {
        return uri.isEmpty() ? 7 : namespaces.computeIfAbsent(uri, key -> unusedId(namespaces));
    }

    @Override
    public synchronized long name(String uri, String local, boolean attribute) {
        return names.computeIfAbsent(new Name(namespace(uri), local, attribute), key -> unusedId(names));
    }

    /** Takes an id that was given out elsewhere. */
    public void putNamespace(long id, String uri) {
        namespaces.put(uri, id);
    }

    public void putName(long id, long namespace, String local, boolean attribute) {
        names.put(new Name(namespace, local, attribute), id);
    }

    /** Real ids are scattered, and of one or more bytes. */
    private long unusedId(Map<?, Long> used) {
        while (true) {
            long id = 0x20L + random.nextInt(1 << List.of(7, 15, 15, 30).get(random.nextInt(4)));
            if (!used.containsValue(id)) {
                return id;
            }
        }
    }

    private void addTables(Container container, Tablespace sysaux) {
        List<Object[]> uris = namespaces.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(row -> new Object[] {row.getKey(), raw(row.getValue())})
                .toList();
        container
                .table("XDB.X$NM" + suffix, "NMSPCURI VARCHAR2(2000), ID RAW(8)")
                .in(sysaux)
                .rows(uris.size(), i -> uris.get((int) i));
        List<Object[]> rows = names.entrySet().stream()
                .map(row -> new Object[] {
                    raw(row.getKey().namespace()),
                    row.getKey().local(),
                    raw(row.getKey().attribute() ? 1 : 0),
                    raw(row.getValue())
                })
                .toList();
        container
                .table("XDB.X$QN" + suffix, "NMSPCID RAW(8), LOCALNAME VARCHAR2(2000), FLAGS RAW(4), ID RAW(8)")
                .in(sysaux)
                .rows(rows.size(), i -> rows.get((int) i));
    }

    private static byte[] raw(long id) {
        String hex = Long.toHexString(id);
        return HexFormat.of().parseHex("0".repeat(hex.length() % 2) + hex);
    }
}
