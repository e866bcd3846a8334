package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.BatchOptions;
import io.github.unrman.BatchResult;
import io.github.unrman.OracleBackup;
import io.github.unrman.SyncOptions;
import io.github.unrman.SyncResult;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables in a REST catalog. */
class CatalogTest {
    private static final TableIdentifier NAME = TableIdentifier.of("APP", "T");

    @TempDir
    Path folder;

    private static Path night(Nights nights, String column, String name) {
        return nights.next(database -> database.table("APP.T", "ID NUMBER(10), " + column + " VARCHAR2(80)")
                .rows(3000, i -> new Object[] {i, i == 0 ? name : "name " + i}));
    }

    @Test
    void aTableIsCreatedUpdatedAndKept() throws IOException {
        try (RestCatalogServer server = new RestCatalogServer(folder.resolve("lake"))) {
            Nights nights = new Nights(folder);
            sync(night(nights, "NAME", "first"), server);
            SyncResult.Synced second =
                    sync(night(nights, "TITLE", "other"), server).tables().get(0);
            assertThat(second.filesWritten()).isOne();
            assertThat(second.filesKept()).isPositive();
            assertThat(sync(night(nights, "TITLE", "other"), server)
                            .tables()
                            .get(0)
                            .change())
                    .isEqualTo(SyncResult.Change.UNCHANGED);
            Table table = server.catalog.loadTable(NAME);
            assertThat(table.snapshots()).hasSize(2);
            assertThat(Lakes.rows(table)).hasSize(3000).contains("{ID=0, TITLE=other}", "{ID=2999, TITLE=name 2999}");
            assertThat(Lakes.rows(table, table.snapshot(table.currentSnapshot().parentId())))
                    .contains("{ID=0, NAME=first}");
            assertThat(sync(nights.next(database -> database.table("APP.U", "ID NUMBER")), server)
                            .dropped())
                    .containsExactly("APP.T");
            assertThat(Lakes.rows(server.catalog.loadTable(TableIdentifier.of("APP", "U"))))
                    .isEmpty();
        }
    }

    @Test
    void aRunThatIsOvertakenCommitsNothing() throws IOException {
        try (RestCatalogServer server = new RestCatalogServer(folder.resolve("lake"))) {
            Nights nights = new Nights(folder);
            for (int round = 1; round <= 2; round++) {
                Path slow = night(nights, "NAME", "slow" + round);
                Path fast = night(nights, "NAME", "fast" + round);
                server.beforeCommit = () -> {
                    server.beforeCommit = () -> {};
                    sync(fast, server);
                };
                assertThat(sync(slow, server).refused().get(0).reason()).contains("another writer");
                assertThat(Lakes.rows(server.catalog.loadTable(NAME)))
                        .hasSize(3000)
                        .contains("{ID=0, NAME=fast" + round + "}");
            }
        }
    }

    @Test
    void aCommitThatIsSentTwiceKeepsItsFiles() throws IOException {
        try (RestCatalogServer server = new RestCatalogServer(folder.resolve("lake"))) {
            Nights nights = new Nights(folder);
            for (String name : List.of("created", "updated")) {
                server.losesNextAnswer = true;
                assertThat(sync(night(nights, "NAME", name), server).refused()).isEmpty();
                assertThat(server.losesNextAnswer).isFalse();
                assertThat(Lakes.rows(server.catalog.loadTable(NAME)))
                        .hasSize(3000)
                        .contains("{ID=0, NAME=" + name + "}");
            }
        }
    }

    @Test
    void aContainerIsANamespaceAndOthersTablesAreLeftAlone() throws IOException {
        try (RestCatalogServer server = new RestCatalogServer(folder.resolve("lake"))) {
            TableIdentifier theirs = TableIdentifier.of("SHOP1", "SALES", "ORDERS");
            server.catalog.createTable(theirs, new Schema(Types.NestedField.optional(1, "X", Types.LongType.get())));
            Path sample = Path.of(System.getProperty("unrman.root"), "testdata/sample");
            SyncResult result = sync(sample, server);
            assertThat(result.refused()).extracting(BatchResult.Refused::table).containsExactly("SHOP1.SALES.ORDERS");
            assertThat(server.catalog.loadTable(theirs).currentSnapshot()).isNull();
            assertThat(result.tables())
                    .isNotEmpty()
                    .allSatisfy(table -> assertThat(Lakes.rows(server.catalog.loadTable(
                                    TableIdentifier.parse(table.scan().origin().toString()))))
                            .hasSize((int) table.scan().rows()));

            try (OracleBackup backup = Lakes.open(sample)) {
                assertThatThrownBy(() -> backup.sync(new BatchOptions(), new SyncOptions().catalog(server.url())))
                        .isInstanceOfSatisfying(
                                Refusal.class,
                                refusal -> assertThat(refusal.reason()).isEqualTo(Reason.SERVER_FAILED))
                        .hasMessageContaining("no token");
            }
        }
    }

    private static SyncResult sync(Path source, RestCatalogServer server) {
        try (OracleBackup backup = Lakes.open(source)) {
            return backup.sync(
                    new BatchOptions(),
                    new SyncOptions()
                            .catalog(server.url())
                            .catalogProperties(Map.of("token", RestCatalogServer.TOKEN))
                            .rangeBytes(32 << 10));
        }
    }
}
