package io.github.unrman.rman;

import io.github.unrman.testdata.AnyFiles;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.StrayFiles;
import io.github.unrman.testdata.backup.WrittenBackup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded layouts give back every block of the files that were backed up. */
class LayoutsTest {
    @TempDir
    Path folder;

    static List<Path> realFiles() {
        return AnyFiles.datafiles();
    }

    @Test
    void oraclesOwnDatafilesAreReadInPlace() {
        Served.assertAll(Served.open(realFiles()), realFiles());
    }

    @Test
    void oraclesOwnBlocksComeOutOfAnyLayout() throws IOException {
        List<Path> files = realFiles();
        Seeds.each(6, folder, (seed, own) -> {
            WrittenBackup backup = Backup.of(Layout.any(seed)).datafiles(files).writeTo(own);
            Served.assertAll(Served.open(backup.paths()), files);
        });
    }

    @Test
    void aWholeDatabaseComesOutOfAnyLayoutAmongOtherFiles() throws IOException {
        // In 26 every block of the spfile's piece looks like the directory.
        Seeds.each(3, List.of(26), folder, (seed, own) -> {
            Days days = Days.of(seed);
            Backup backup = days.backup(0, Layout.any(1000 + seed)).withAutobackup();
            List<Path> paths = (seed % 2 == 0 ? backup.includingControlFile() : backup)
                    .writeTo(own)
                    .paths();
            Served.assertAll(Served.open(Served.join(paths, StrayFiles.writeTo(own, seed))), days.monday());
        });
    }

    @Test
    void incrementalsAreLaidOverTheirParents() throws IOException {
        // 43 has single chunks behind prefixes of several blocks, and 79 a directory that looks like the start of LZO.
        // In 97 only a piece of another block size shows the prefix. In 15 carriers look like file headers.
        Seeds.each(3, List.of(15, 97, 43, 79), folder, (seed, own) -> {
            Days days = Days.of(seed);
            Layout layout = Days.provable(Layout.any(2000 + seed));
            Backup first = days.backup(0, layout).level0();
            WrittenBackup base = seed % 5 == 2 ? first.writeImageCopiesTo(own) : first.writeTo(own);
            WrittenBackup second = days.backup(1, layout).level1Since(base).writeTo(own);
            WrittenBackup third = days.backup(2, layout)
                    .level1Since(seed % 2 == 0 ? second : base)
                    .writeTo(own);
            Served.assertAll(Served.open(Served.join(base.paths(), second.paths(), third.paths())), days.wednesday());
        });
    }
}
