package io.github.unrman.testdata.backup;

import io.github.unrman.testdata.backup.codec.Wrapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** What else lies in a backup folder. None of it is a piece. */
public final class StrayFiles {
    private static final String SCRIPT = """
            #!/bin/sh
            rman target / log=rman.log <<END
            backup as compressed backupset database plus archivelog;
            END
            """;
    private static final String LOG = """
            RMAN> backup as compressed backupset database plus archivelog;
            Starting backup at 02-JAN-26
            allocated channel: ORA_DISK_1
            channel ORA_DISK_1: starting piece 1 at 02-JAN-26
            piece handle=/backup/0a4c1v2k_1_1 tag=TAG20260102T010000 comment=NONE
            Finished backup at 02-JAN-26
            """;
    private static final int BLOCK_BYTES = 8192;

    private StrayFiles() {}

    /** Logs, a script, and empty, zeroed and random files, some with a piece's name and size. */
    public static List<Path> writeTo(Path folder, long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] noise = new byte[BLOCK_BYTES * random.nextInt(1, 17)];
        random.nextBytes(noise);
        Files.createDirectories(folder);
        return List.of(
                Files.writeString(folder.resolve("rman.log"), LOG),
                Wrapper.GZIP.wrap(Files.writeString(folder.resolve("rman.log.1"), LOG.repeat(100))),
                Files.writeString(folder.resolve("backup.sh"), SCRIPT),
                Files.write(folder.resolve("backup.lock"), new byte[0]),
                Files.write(folder.resolve("reserved.space"), new byte[4 * BLOCK_BYTES]),
                Files.write(folder.resolve("0a4c1v2k_1_1"), noise));
    }
}
