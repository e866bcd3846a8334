package io.github.unrman.cli;

import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.LongStream;

/** Writes what each guide expects to find, below a folder that stands for the root of the file system. */
final class GuideBackups {
    static final int ORDERS = 5000;

    private final Path root;
    private final Database shop = new Database("SHOP").checkpoint(5_000_000, LocalDateTime.of(2026, 3, 1, 23, 0));
    private final Table orders = shop.table(
                    "SALES.ORDERS", "ORDER_ID NUMBER(10) NOT NULL, AMOUNT NUMBER, STATUS VARCHAR2(10)")
            .rows(ORDERS, i -> new Object[] {i + 1, 20 + i % 80, "SHIPPED"})
            .primaryKey("ORDERS_PK", "ORDER_ID");

    GuideBackups(Path root) {
        this.root = root;
        shop.table("SALES.INVOICES", "ORDER_ID NUMBER(10), LETTER CLOB").row(1, "Thank you for your order.");
    }

    /** A backup, the logs of a history that ends in a large DELETE, and a backup from after it. */
    History wrongDelete() throws IOException {
        History history = new Scenario(4)
                .tenancy(Tenancy.NON_CDB)
                .only(Activity.INSERTS, Activity.UPDATES)
                .steps(60)
                .endingWithDeleteOf(50)
                .run(root);
        history.writeLogs(root.resolve("arch"));
        backUp(
                        history.quietCopy(history.scnAt(0.1))
                                .writeTo(root.resolve("monday"))
                                .paths(),
                        "MONDAY")
                .writeTo(root.resolve("backup"));
        backUp(
                        history.quietCopy(history.lastScn())
                                .writeTo(root.resolve("tuesday"))
                                .paths(),
                        "TUESDAY")
                .writeTo(root.resolve("backup"));
        return history;
    }

    /** A level 0, and a level 1 in which one order changed and one is new. */
    void twoNights() throws IOException {
        WrittenDatabase sunday = shop.write(root.resolve("sunday"));
        WrittenBackup parent = backUp(sunday.paths(), "SUNDAY").level0().writeTo(root.resolve("backup"));
        orders.update(6, 7, 26, "RETURNED").row(ORDERS + 1, 99, "NEW");
        backUp(shop.writeAfter(sunday, root.resolve("monday")).paths(), "MONDAY")
                .level1Since(parent)
                .writeTo(root.resolve("backup"));
    }

    /** A backup with a bad block of orders, a sound older one, and a lone datafile. Returns how many rows are lost. */
    long damage() throws IOException {
        WrittenDatabase sunday = shop.write(root.resolve("sunday"));
        backUp(sunday.paths(), "SUNDAY").writeTo(root.resolve("older"));
        WrittenDatabase monday = shop.writeAfter(sunday, root.resolve("monday"));
        Files.copy(monday.paths(shop.tablespace("USERS")).get(0), root.resolve("users01.dbf"));
        WrittenSegment segment = monday.segment(orders);
        WrittenBlock block = segment.blockOf(ORDERS / 2);
        block.damage(bytes -> bytes.put(4000, (byte) ~bytes.get(4000)));
        backUp(monday.paths(), "MONDAY").writeTo(root.resolve("backup"));
        return LongStream.range(0, ORDERS)
                .filter(row -> segment.blockOf(row).equals(block))
                .count();
    }

    void lastBackup() throws IOException {
        backUp(shop.write(root.resolve("datafiles")).paths(), "FINAL").writeTo(root.resolve("backup"));
    }

    private static Backup backUp(List<Path> datafiles, String tag) throws IOException {
        return Backup.of(Layout.uncompressed(1)).datafiles(datafiles).tag(tag);
    }
}
