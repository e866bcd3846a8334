package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/** The master keys of some wallets. Source: a published entry of 12.2. It is not serializable, and no text shows a key. */
public final class MasterKeys {
    static final int ID_BYTES = 16;

    private static final Pattern NAME = Pattern.compile("ORACLE\\.SECURITY\\.(?:DB|TS)\\.ENCRYPTION\\.(.*)");
    private static final Pattern ID = Pattern.compile("([A-Za-z0-9+/]{24})[A-Za-z0-9+/=]*\\x00*");
    private static final int FIRST_ITEM = 3;
    private static final int KEY_TAG = 1;
    private static final int IV_TAG = 3;
    private static final Algorithm ALGORITHM = Algorithm.AES256;

    private record Entry(byte[] key, byte[] iv) {}

    private final Map<String, Entry> entries = new TreeMap<>();
    private final Set<String> ofUnknownForm = new HashSet<>();

    private MasterKeys() {}

    /** Takes the master keys among a wallet's secrets. */
    public static MasterKeys among(Map<String, String> secrets) {
        MasterKeys keys = new MasterKeys();
        secrets.forEach((name, value) -> {
            Matcher named = NAME.matcher(name);
            String id = named.matches() ? idOf(named.group(1)) : null;
            Entry entry = id == null ? null : entry(value);
            if (entry != null) {
                keys.entries.put(id, entry);
            } else if (id != null) {
                keys.ofUnknownForm.add(id);
            }
        });
        return keys;
    }

    public static MasterKeys ofAll(List<MasterKeys> wallets) {
        MasterKeys all = new MasterKeys();
        for (MasterKeys wallet : wallets) {
            all.entries.putAll(wallet.entries);
            all.ofUnknownForm.addAll(wallet.ofUnknownForm);
        }
        return all;
    }

    /** The id in the base64 that wallets and enc$ have, where a type byte precedes it; or null. */
    public static @Nullable String idOf(String base64) {
        Matcher id = ID.matcher(base64);
        return id.matches() ? idAt(Block.of(Base64.getDecoder().decode(id.group(1)), false), 1) : null;
    }

    static String idAt(Block bytes, int at) {
        return HexFormat.of()
                .withUpperCase()
                .formatHex(bytes.slice(at, ID_BYTES).copy().data());
    }

    public List<String> ids() {
        return List.copyOf(entries.keySet());
    }

    boolean holds(String id) {
        return entries.containsKey(id);
    }

    Refusal lacking(String id) {
        return ofUnknownForm.contains(id)
                ? Refusal.of(
                        Reason.ENCRYPTED,
                        "the wallet holds its master key, " + id
                                + ", in a form that cannot be read, as that of 11g's tablespaces may be")
                : Refusal.of(
                        Reason.ENCRYPTED,
                        "it is encrypted under master key " + id + ", which no wallet given holds",
                        Remedy.use(Setting.WALLET, "with the wallet that has this key"));
    }

    /** Decrypts in CBC, from the entry's IV or else from zeros. */
    byte[] unwrap(String id, byte[] wrapped, boolean withEntrysIv) {
        Entry entry = entries.get(id);
        if (entry == null) {
            throw lacking(id);
        }
        byte[] plain = new byte[wrapped.length];
        ALGORITHM.start(Cipher.DECRYPT_MODE, entry.key).run(wrapped, 0, wrapped.length, plain, 0);
        Units.xor(entry.iv, 0, withEntrysIv ? ALGORITHM.unit : 0, plain, 0);
        Units.xor(wrapped, 0, wrapped.length - ALGORITHM.unit, plain, ALGORITHM.unit);
        return plain;
    }

    /** Items of a tag, a length and data. The lengths are in the byte order in which the total fits. */
    private static @Nullable Entry entry(String base64) {
        try {
            byte[] bytes = Base64.getMimeDecoder().decode(base64);
            Block value = Block.of(bytes, Block.of(bytes, true).u16(1) == bytes.length);
            byte[] key = {};
            byte[] iv = {};
            for (int at = FIRST_ITEM; at < bytes.length; at += 3 + value.u16(at + 1)) {
                byte[] data = value.slice(at + 3, value.u16(at + 1)).copy().data();
                key = value.u8(at) == KEY_TAG ? data : key;
                iv = value.u8(at) == IV_TAG ? data : iv;
            }
            return key.length == ALGORITHM.keyBytes && iv.length == ALGORITHM.unit ? new Entry(key, iv) : null;
        } catch (IllegalArgumentException | MalformedBlock e) {
            return null;
        }
    }
}
