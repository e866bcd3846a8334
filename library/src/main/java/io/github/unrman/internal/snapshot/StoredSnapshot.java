package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.internal.output.TableOrigin;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A backup as it is. Undo takes its blocks back to a checkpoint. */
final class StoredSnapshot extends Snapshot {
    private final MeteredBlocks metered;
    private final boolean borrowsDictionary;
    private final @Nullable Checkpoint moment;

    private StoredSnapshot(
            Repository repository,
            Database database,
            MeteredBlocks metered,
            boolean borrowsDictionary,
            @Nullable Checkpoint moment) {
        super(repository, database);
        this.metered = metered;
        this.borrowsDictionary = borrowsDictionary;
        this.moment = moment;
    }

    static StoredSnapshot open(Repository repository, BlockSource image, @Nullable BlockSource olderDictionary) {
        MeteredBlocks metered = new MeteredBlocks(
                repository.decrypted(image), repository.runner().progress());
        Database own = Database.open(metered, repository.readOptions());
        return new StoredSnapshot(
                repository,
                olderDictionary == null ? own : own.borrowing(repository.decrypted(olderDictionary)),
                metered,
                olderDictionary != null,
                null);
    }

    @Override
    public @Nullable Long scn() {
        return moment == null ? null : moment.scn();
    }

    @Override
    public @Nullable Container takenBack(String name) {
        Container container = container(name);
        return container == null || moment == null ? null : container.takenBackTo(moment);
    }

    @Override
    public Snapshot noLaterThan(Checkpoint earlier) {
        return new StoredSnapshot(repository, database, metered, borrowsDictionary, earlier);
    }

    @Override
    TableScan atScn(TableScan scan, TableOrigin table) {
        TableScan own = borrowsDictionary ? scan.atOwnCheckpoint(repository.lastCheckpoint()) : scan;
        return moment == null ? own : own.noLaterThan(moment);
    }

    /** A borrowed dictionary is meant to be older. */
    @Override
    List<Datafile> filesOfOneBackup() {
        return blocks().datafiles().stream()
                .filter(file -> !borrowsDictionary || file.header().tablespaceNumber() != 0)
                .toList();
    }

    @Override
    List<String> notes() {
        return borrowsDictionary
                ? List.of("The table's name and columns are those of an older backup's dictionary.")
                : List.of();
    }

    @Override
    List<String> losses() {
        return repository.image().losses();
    }

    @Override
    public <R> R search(Predicate<Datafile> wanted, BiFunction<Database, Predicate<Datafile>, R> job) {
        Predicate<Datafile> files = tables().chosen() == null
                ? wanted
                : wanted.and(tables().containers().get(0)::owns);
        return metered.search(MeteredBlocks.bytes(blocks().datafiles(), files), () -> job.apply(database, files));
    }
}
