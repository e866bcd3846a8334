package io.github.unrman.testdata.tde;

import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** APP.CARDS has an encrypted column, and APP.VAULT lies in an encrypted tablespace. Each has its own master key. */
public final class EncryptedDatabase {
    public static final MasterKey OF_COLUMNS = MasterKey.of(11);
    public static final MasterKey OF_TABLESPACE = MasterKey.of(12);
    public static final String TEXT = "confidential ";

    private static final ColumnEncryption COLUMNS = ColumnEncryption.any(OF_COLUMNS, 3);
    private static final TablespaceEncryption TABLESPACE = new TablespaceEncryption(OF_TABLESPACE, 3).inUsualPlace();

    private EncryptedDatabase() {}

    /** Adds the backup of a day in March 2026, at SCN 5,000,000 times that, when each table has 100 rows for each day. */
    public static Path backUp(int day, Path scratch, Path folder) throws IOException {
        Database database = new Database("ORCL").checkpoint(day * 5_000_000L, LocalDateTime.of(2026, 3, day, 23, 0));
        Tablespace vault = database.tablespace("VAULT");
        database.root().amend("ts$", Map.of("name", "VAULT"), Map.of("flags", 0x4021));
        database.table("APP.CARDS", "ID NUMBER(9), NOTE VARCHAR2(40) ENCRYPT")
                .encryption(COLUMNS)
                .rows(100L * day, EncryptedDatabase::row);
        database.table("APP.VAULT", "ID NUMBER(9), NOTE VARCHAR2(40)")
                .in(vault)
                .rows(100L * day, EncryptedDatabase::row);
        WrittenDatabase written = database.write(scratch.resolve("day" + day));
        written.paths(vault).forEach(TABLESPACE::encrypt);
        Backup.of(Layout.uncompressed(day)).datafiles(written.paths()).writeTo(folder.resolve("day" + day));
        return folder;
    }

    /** Whether any key or the password is in some bytes, as it is or in a usual text for it. */
    public static boolean showsASecret(byte[] bytes) {
        List<String> forms = new ArrayList<>(List.of(MasterKey.PASSWORD));
        forms.add(latin1(MasterKey.PASSWORD.getBytes(StandardCharsets.UTF_16BE)));
        forms.add(OF_COLUMNS.entry().getValue().substring(0, 40));
        forms.add(OF_TABLESPACE.entry().getValue().substring(0, 40));
        for (byte[] key : List.of(OF_COLUMNS.key(), OF_TABLESPACE.key(), COLUMNS.key(), TABLESPACE.key())) {
            byte[] start = Arrays.copyOf(key, 9);
            String hex = HexFormat.of().formatHex(start);
            forms.addAll(List.of(latin1(start), hex, hex.toUpperCase(Locale.ROOT)));
            forms.add(Base64.getEncoder().encodeToString(start));
            forms.add(Arrays.toString(start).replace("]", ""));
        }
        return forms.stream().anyMatch(latin1(bytes)::contains);
    }

    private static Object[] row(long id) {
        return new Object[] {id, TEXT + id};
    }

    private static String latin1(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
