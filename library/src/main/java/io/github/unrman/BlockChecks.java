package io.github.unrman;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.files.AtomicFile;
import io.github.unrman.internal.names.Catalog;
import io.github.unrman.internal.scan.MeteredBlocks;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.DatabaseImage;
import io.github.unrman.rman.Verification;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The jobs that take whole datafiles rather than tables. */
record BlockChecks(Session session) {
    Verdict verify() {
        DatabaseImage image = session.open(true);
        session.progress.start("Verifying", MeteredBlocks.bytes(image.datafiles(), file -> true));
        Verification found = image.verify(session.progress::advance);
        List<BlockRange> ranges =
                found.damage().stream().map(Verification.Damaged::blocks).toList();
        List<String> tables = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        if (!ranges.isEmpty()) {
            ReadOptions salvage = new ReadOptions(true, true, false, null, session.threads);
            Catalog catalog = new Catalog(Database.open(image, salvage).containers(), null, true);
            noteRefusal(
                    unknown,
                    () -> catalog.containers()
                            .forEach(container -> noteRefusal(unknown, () -> {
                                for (TableName table : container.tablesAt(ranges)) {
                                    tables.add(new Catalog.Entry(container, table).toString());
                                }
                            })));
        }
        return new Verdict(Damage.of(found, image), tables, unknown);
    }

    Damage restore(int datafile, Path file) {
        try (AtomicFile output = session.outputs.create(file)) {
            DatabaseImage image = session.image();
            long bytes = MeteredBlocks.bytes(image.datafiles(), each -> each.number() == datafile);
            session.progress.start("Restoring datafile " + datafile, bytes);
            Verification found = image.restore(datafile, (position, data, offset, length) -> {
                output.write(position, ByteBuffer.wrap(data, offset, length));
                session.progress.advance(length);
            });
            output.commit();
            return Damage.of(found, image);
        }
    }

    /** A dictionary that cannot be read must not hide the damage that was found. */
    private static void noteRefusal(List<String> notes, Runnable job) {
        try {
            job.run();
        } catch (Refusal e) {
            if (e.kind() == Refusal.Kind.ENVIRONMENT) {
                throw e;
            }
            notes.add(String.valueOf(e.getMessage()));
        }
    }
}
