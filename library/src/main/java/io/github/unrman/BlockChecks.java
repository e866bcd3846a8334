package io.github.unrman;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.files.AtomicFile;
import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.names.TableFinder;
import io.github.unrman.internal.snapshot.MeteredBlocks;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.DatabaseImage;
import io.github.unrman.rman.Verification;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The jobs that take whole datafiles rather than tables. */
record BlockChecks(Repository repository, LocalDestination destination) {
    Verdict verify() {
        DatabaseImage image = repository.open(true);
        repository.runner().progress().start("Verifying", MeteredBlocks.bytes(image.datafiles(), file -> true));
        Verification found = image.verify(repository.runner().progress()::advance);
        List<BlockRange> ranges =
                found.damage().stream().map(Verification.Damaged::blocks).toList();
        List<String> tables = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        if (!ranges.isEmpty()) {
            ReadOptions salvage =
                    new ReadOptions(true, true, false, null, repository.runner().threads());
            TableFinder catalog = new TableFinder(Database.open(image, salvage).containers(), null, true, List.of());
            noteRefusal(
                    unknown,
                    () -> catalog.containers()
                            .forEach(container -> noteRefusal(unknown, () -> {
                                for (TableName table : container.tablesAt(ranges)) {
                                    tables.add(new TableFinder.Entry(container, table).toString());
                                }
                            })));
        }
        return new Verdict(Damage.of(found, image), tables, unknown);
    }

    Damage restore(int datafile, Path file) {
        try (AtomicFile output = destination.create(LocalDestination.nameOf(file))) {
            DatabaseImage image = repository.image();
            long bytes = MeteredBlocks.bytes(image.datafiles(), each -> each.number() == datafile);
            repository.runner().progress().start("Restoring datafile " + datafile, bytes);
            Verification found = image.restore(datafile, (position, data, offset, length) -> {
                output.write(position, ByteBuffer.wrap(data, offset, length));
                repository.runner().progress().advance(length);
            });
            output.commit(file.toString());
            return Damage.of(found, image);
        }
    }

    /** A dictionary that cannot be read must not hide the damage that was found. */
    private static void noteRefusal(List<String> notes, Runnable job) {
        try {
            job.run();
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            notes.add(String.valueOf(e.getMessage()));
        }
    }
}
