package io.github.unrman;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A database that changes between backups, and the folder that they go to. */
abstract class ChangingShop {
    static final Layout LAYOUT =
            Layout.uncompressed(11).with(Axis.FILES_PER_SET, 64).with(Axis.PIECES_PER_SET, 1);

    @TempDir
    Path datafiles;

    @TempDir
    Path folder;

    final Shop shop = new Shop();
    WrittenDatabase written;
    private int generation;

    /** Writes the database as it is now described, at a later checkpoint each time. */
    WrittenDatabase write() {
        Path next = datafiles.resolve("generation" + generation++);
        written = written == null ? shop.database.write(next) : shop.database.writeAfter(written, next);
        return written;
    }

    Backup backUp(Layout layout) throws IOException {
        return Backup.of(layout).datafiles(write().paths());
    }

    void addItems(int count) {
        shop.items.rows(count, i -> Shop.item(Shop.ROWS + i));
    }
}
