package io.github.unrman.internal.verify;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.check.DatafileCheck;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.snapshot.MeteredBlocks;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.model.ProgressListener;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.rman.DatabaseImage;
import io.github.unrman.rman.DatafileOutput;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes one datafile, which gets its name only once no table is found to lack a block of it. */
public record DatafileRestore(Repository repository, Destination destination) {
    public Flaws run(int number, String name) {
        destination.check(name);
        try (Destination.PendingFile output = destination.create(name)) {
            DatabaseImage image = repository.image();
            Datafile file = image.datafile(number);
            int size = file.header().blockSize();
            ProgressListener progress = repository.runner().progress();
            DatafileCheck check =
                    new DatafileCheck(image, file, repository.runner().threads());
            progress.start("Restoring datafile " + number, MeteredBlocks.bytes(List.of(file), each -> true));
            Flaws flaws = new Flaws(image.restore(number, new DatafileOutput() {
                @Override
                public void write(long position, byte[] data, int offset, int length) {
                    output.write(position, ByteBuffer.wrap(data, offset, length));
                    for (int at = 0; at < length; at += size) {
                        check.block(
                                (position + at) / size,
                                new Block(data, offset + at, size, file.header().bigEndian()));
                    }
                    progress.advance(length);
                }

                @Override
                public long windowBytes() {
                    return output.windowBytes();
                }
            }));
            flaws.missing().addAll(image.losses());
            for (Refusal fault : flaws.blocks().damage().isEmpty() ? check.faults() : List.<Refusal>of()) {
                if (!repository.readOptions().salvage()) {
                    throw Refusal.of(
                            fault.reason(),
                            "datafile " + number + " is not whole: " + fault.problem(),
                            Remedy.ADD_GOOD_COPY,
                            Remedy.SALVAGE);
                }
                flaws.add(fault);
            }
            output.commit(name);
            return flaws;
        }
    }
}
