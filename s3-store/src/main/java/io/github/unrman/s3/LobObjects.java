package io.github.unrman.s3;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.OrderedWork;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The objects of one table's LOBs. They are written below a temporary prefix, and copied up when all is well. */
@SuppressWarnings("serial") // Only Spark sends plans elsewhere, and it writes no LOBs.
final class LobObjects implements Destination.LobFiles {
    private static final long MAX_PLAIN_COPY_BYTES = 1L << 30;
    private static final int OBJECTS_AT_A_TIME = 1000;

    private final BucketDestination destination;
    private final S3Store store;
    private final Location folder;
    private final Location staging;
    private final Runnable undo = this::abort;

    LobObjects(BucketDestination destination, Location folder) {
        this.destination = destination;
        this.folder = folder;
        store = destination.store();
        staging = folder.temporary();
    }

    @Override
    public OutputStream create(String path) {
        Location location = staging.child(path);
        Upload upload = new Upload(store, location, false, true);
        return new FilterOutputStream(upload.stream()) {
            private boolean closed;

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() {
                try (upload) {
                    if (!closed) {
                        closed = true;
                        upload.commit(location.toString());
                    }
                }
            }
        };
    }

    @Override
    public void delete(String path) {
        remove(staging.child(path));
    }

    @Override
    public void begin() {
        destination.checkLobFolder(folder.toString());
        store.unfinished.add(undo);
    }

    @Override
    public void commit() {
        forEachStaged(this::copyUp);
    }

    @Override
    public void abort() {
        forEachStaged(object -> remove(object.location()));
        store.unfinished.remove(undo);
    }

    private void copyUp(StoredObject object) {
        Location from = object.location();
        Location to = folder.child(from.key().substring(staging.prefix().length()));
        if (object.size() > MAX_PLAIN_COPY_BYTES) {
            Multipart.copy(store, from, object.size(), to, true);
        } else {
            store.requests()
                    .send(
                            "write",
                            to,
                            s3 -> s3.copyObject(it -> it.sourceBucket(from.bucket())
                                    .sourceKey(from.key())
                                    .destinationBucket(to.bucket())
                                    .destinationKey(to.key())));
        }
        store.known.note(to, true);
    }

    private void remove(Location location) {
        store.requests().delete(location);
        store.known.note(location, false);
    }

    private void forEachStaged(Consumer<StoredObject> action) {
        List<StoredObject> some = new ArrayList<>();
        Runnable flush = () -> {
            OrderedWork.map(some, S3Store.REQUESTS_AT_ONCE, object -> {
                action.accept(object);
                return object;
            });
            some.clear();
        };
        store.requests().list(staging, object -> {
            some.add(object);
            if (some.size() == OBJECTS_AT_A_TIME) {
                flush.run();
            }
            return true;
        });
        flush.run();
    }
}
