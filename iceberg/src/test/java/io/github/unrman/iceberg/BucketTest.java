package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.BatchOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.SyncOptions;
import io.github.unrman.SyncResult;
import io.github.unrman.testdata.server.LocalS3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse in a real S3 server. */
class BucketTest {
    private static final String WAREHOUSE = LocalS3.URL + "/my lake";

    @TempDir
    Path folder;

    @Test
    void aTableIsCreatedUpdatedAndKept() throws IOException {
        try (LocalS3 s3 = new LocalS3(Files.createDirectory(folder.resolve("store")))) {
            s3.useHere(s3.endpoint());
            Nights nights = new Nights(folder);
            List<SyncResult.Change> changes = new ArrayList<>();
            for (String name : List.of("first", "other", "other")) {
                nights.next(database -> database.table("APP.T$1", "ID NUMBER(10), NAME VARCHAR2(80)")
                        .rows(3000, i -> new Object[] {i, i == 0 ? name : "name " + i}));
                changes.add(sync(nights).tables().get(0).change());
            }
            assertThat(changes).containsExactly(SyncResult.Change.values());
            nights.next(database -> database.table("APP.U", "ID NUMBER"));
            assertThat(sync(nights).dropped()).containsExactly("APP.T$1");

            InMemoryFileIO fetched = new InMemoryFileIO();
            s3.keys("my lake/").forEach(key -> fetched.addFile(LocalS3.URL + "/" + key, s3.get(key)));
            Table table = new BaseTable(
                    new StaticTableOperations(WAREHOUSE + "/APP/T$1/metadata/v2.metadata.json", fetched), "T");
            assertThat(Lakes.rows(table)).hasSize(3000).contains("{ID=0, NAME=other}", "{ID=2999, NAME=name 2999}");
            assertThat(s3.openUploads()).isEmpty();
        }
    }

    private static SyncResult sync(Nights nights) {
        try (OracleBackup backup = Lakes.open(nights.pieces)) {
            return backup.sync(
                    new BatchOptions(),
                    new SyncOptions().warehouse(WAREHOUSE + "/").rangeBytes(32 << 10));
        }
    }
}
