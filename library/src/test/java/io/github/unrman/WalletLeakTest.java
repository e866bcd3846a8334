package io.github.unrman;

import static io.github.unrman.testdata.tde.EncryptedDatabase.TEXT;
import static io.github.unrman.testdata.tde.EncryptedDatabase.showsASecret;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.internal.scan.BatchSpool;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.tde.EncryptedDatabase;
import io.github.unrman.testdata.tde.MasterKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What leaves the process's memory. The command line's tests search its messages and files. */
class WalletLeakTest {
    private static Path backup;
    private static Wallet wallet;

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        backup = EncryptedDatabase.backUp(1, folder, folder.resolve("backup"));
        Path place = MasterKey.wallet(
                folder.resolve("wallet"), EncryptedDatabase.OF_COLUMNS, EncryptedDatabase.OF_TABLESPACE);
        wallet = Wallet.open(place.resolve("ewallet.p12"), MasterKey.PASSWORD::toCharArray);
    }

    private static OracleBackup open() {
        return Reading.open(backup, Reading.options().wallets(List.of(wallet)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"CARDS", "VAULT"})
    void aSerializedPlanHasNoKeyAndIsUselessWithoutTheWallet(String table) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OracleBackup driver = open();
                ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(driver.table(table).plan(new ScanOptions(), 1 << 20));
        }
        ScanPlan plan = (ScanPlan) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        List<List<String>> rows = new ArrayList<>();

        assertThat(showsASecret(bytes.toByteArray())).isFalse();
        try (OracleBackup executor = open();
                OracleBackup without = Reading.open(backup)) {
            Reading.assertRefused(Refusal.Kind.INPUT, () -> plan.read(without, 0, Reading.into(rows)))
                    .contains("OpenOptions.wallets");
            plan.read(executor, 0, Reading.into(rows));
        }
        assertThat(rows).hasSize(100).contains(List.of("7", TEXT + 7));
    }

    /** A temporary file has no name, so it is read through this process's own descriptor. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void spilledRowsAreEncrypted() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        List<String> spilled = new ArrayList<>();
        try (OracleBackup opened = open()) {
            Scan scan = opened.table("VAULT").scan();
            try (BatchSpool spool = new BatchSpool(scan.columns(), 0);
                    Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
                scan.forEach(() -> {}, spool::add);
                scan.forEach(() -> {}, spool::add);
                for (Path descriptor : descriptors.toList()) {
                    if (Files.exists(descriptor)
                            && Files.readSymbolicLink(descriptor).toString().matches(".*/unrman-.*\\(deleted\\)")) {
                        spilled.add(Files.readString(descriptor, StandardCharsets.ISO_8859_1));
                    }
                }
                while (!spool.isEmpty()) {
                    Reading.into(rows).accept(spool.poll());
                }
            }
        }

        assertThat(spilled)
                .anyMatch(file -> file.length() > 200 * TEXT.length())
                .noneMatch(file -> file.contains(TEXT));
        assertThat(rows).hasSize(200).allMatch(row -> row.get(1).equals(TEXT + row.get(0)));
    }
}
