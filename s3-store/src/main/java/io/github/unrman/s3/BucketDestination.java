package io.github.unrman.s3;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Objects in buckets. A folder is what its keys start with, so it needs no making. */
record BucketDestination(S3Store store, boolean overwrite) implements Destination {
    @Override
    public void check(String name) {
        Location file = file(name);
        if (!overwrite && exists(name)) {
            throw store.requests().find(file) == null ? isFolder(file) : Destination.taken(file.toString());
        }
    }

    /** The commit is conditional, so this does not look whether the name is free. */
    @Override
    public PendingFile create(String name) {
        return new Upload(store, file(name), false, overwrite);
    }

    @Override
    public PendingFile createRenamable(String name) {
        return new Upload(store, file(name), true, overwrite);
    }

    @Override
    public void delete(String name) {
        check(name);
        store.requests().delete(file(name));
        store.known.note(file(name), false);
    }

    @Override
    public boolean exists(String name) {
        Location location = Location.ofOutput(name);
        return store.known
                .exists(location)
                .orElseGet(() -> store.requests().find(location) != null || holdsAny(location));
    }

    @Override
    public <R> R read(String name, Function<Source, R> job) {
        StoredObject object = store.requests().find(Location.ofOutput(name));
        if (object == null) {
            throw Refusal.of(Reason.SERVER_FAILED, "cannot read " + absolute(name) + ": no such object");
        }
        return job.apply(store.source(object));
    }

    @Override
    public void list(String folder, Consumer<String> files) {
        store.requests().list(Location.ofOutput(folder), each -> {
            if (each.location().isFile()) {
                files.accept(each.location().toString());
            }
            return true;
        });
    }

    @Override
    public List<String> folders(String folder) {
        return store.requests().folders(Location.ofOutput(folder));
    }

    /** What a killed run left cannot be told from what another is writing. It is unseen, and left to the bucket's rules. */
    @Override
    public void prepare(String folder) {}

    @Override
    public <R> R asOnlyWriter(String folder, Supplier<R> job) {
        store.known.learn(store.requests(), Location.ofOutput(folder));
        try {
            return job.get();
        } finally {
            store.known.forget();
        }
    }

    @Override
    public LobFiles lobFiles(String folder) {
        return new LobObjects(this, Location.ofOutput(folder));
    }

    @Override
    public void checkLobFolder(String folder) {
        if (!overwrite && exists(folder)) {
            throw Destination.lobFolderTaken(absolute(folder));
        }
    }

    @Override
    public JournalFile openJournal(String name) {
        return new JournalObjects(store, Location.ofOutput(name));
    }

    @Override
    public String absolute(String name) {
        return Location.ofOutput(name).toString();
    }

    @Override
    public Destination overwriting() {
        return new BucketDestination(store, true);
    }

    @Override
    public List<Source> without(List<Source> sources, Collection<String> files, Collection<String> folders) {
        Set<Location> outputs = files.stream().map(Location::ofOutput).collect(Collectors.toSet());
        Set<Location> roots = folders.stream().map(Location::ofOutput).collect(Collectors.toSet());
        return sources.stream()
                .filter(source -> !(source instanceof ObjectSource each
                        && (outputs.contains(each.object().location())
                                || isBelow(each.object().location(), roots))))
                .toList();
    }

    private static boolean isBelow(Location location, Set<Location> folders) {
        return !location.key().isEmpty()
                && (folders.contains(location.parent()) || isBelow(location.parent(), folders));
    }

    private Location file(String name) {
        Location file = Location.ofOutput(name);
        if (file.key().isEmpty()) {
            throw isFolder(file);
        }
        Destination.refuseSource(name, store.sources.get(file));
        return file;
    }

    private boolean holdsAny(Location folder) {
        List<StoredObject> first = new ArrayList<>();
        store.requests().list(folder, 1, each -> !first.add(each));
        return !first.isEmpty();
    }

    private static Refusal isFolder(Location location) {
        return Refusal.usage(location + " is a folder; name the file to write");
    }
}
