package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.source.Decryption;
import io.github.unrman.decoder.schema.ColumnKey;
import io.github.unrman.decoder.tde.MasterKeys;
import io.github.unrman.decoder.tde.TableKey;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What enc$ says of the tables that have encrypted columns. */
final class KeyCatalog {
    private final @Nullable Decryption wallets;
    private final Map<Long, ColumnKey> keys = new HashMap<>();

    KeyCatalog(DataDictionary dictionary) {
        wallets = dictionary.blocks.decryption();
        dictionary.reader.read(new DictionaryQuery(
                dictionary.table("ENC$"), "OBJ# MKEYID ENCALG INTALG COLKLC", row -> {
                    String id = row.isNull("MKEYID") ? null : MasterKeys.idOf(row.rawText("MKEYID"));
                    if (id != null && !row.isNull("COLKLC")) {
                        keys.put(
                                row.number("OBJ#"),
                                new ColumnKey(
                                        id,
                                        row.integer("ENCALG", 0),
                                        row.integer("INTALG", 0),
                                        row.rawText("COLKLC"),
                                        true));
                    }
                }));
    }

    /** Refuses a column that the wallets cannot decrypt. */
    ColumnKey of(long table, ColumnRow column) {
        if (column.isLob()) {
            throw Refusal.of(Reason.ENCRYPTED, "it is an encrypted SecureFile, which cannot be read");
        }
        if (column.has(ColumnRow.ADDED_WITH_DEFAULT)) {
            throw Refusal.of(
                    Reason.ENCRYPTED, "it is encrypted and was added with a default, whose stored form is not known");
        }
        ColumnKey key = keys.get(table);
        if (key == null) {
            throw Refusal.of(Reason.ENCRYPTED, "it is encrypted, and enc$ holds no key for its table");
        }
        TableKey.unwrap(key, wallets);
        return new ColumnKey(
                key.masterKeyId(), key.algorithm(), key.integrity(), key.wrapped(), !column.has(ColumnRow.NO_SALT));
    }

    /** By the table's object id. */
    Map<Long, String> masterKeyIds() {
        Map<Long, String> ids = new TreeMap<>();
        keys.forEach((table, key) -> ids.put(table, key.masterKeyId()));
        return ids;
    }
}
