package io.github.unrman.internal.files;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Source;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Hands each name to the local file system or to the object store, which is opened only when a name needs it. */
record AnyDestination(Destination local, Supplier<Destination> objects) implements Destination {
    @Override
    public void check(String name) {
        of(name).check(name);
    }

    @Override
    public PendingFile create(String name) {
        return of(name).create(name);
    }

    @Override
    public PendingFile createRenamable(String name) {
        return of(name).createRenamable(name);
    }

    @Override
    public void delete(String name) {
        of(name).delete(name);
    }

    @Override
    public boolean exists(String name) {
        return of(name).exists(name);
    }

    @Override
    public <R> R read(String name, Function<Source, R> job) {
        return of(name).read(name, job);
    }

    @Override
    public void list(String folder, Consumer<String> files) {
        of(folder).list(folder, files);
    }

    @Override
    public List<String> folders(String folder) {
        return of(folder).folders(folder);
    }

    @Override
    public void prepare(String folder) {
        of(folder).prepare(folder);
    }

    @Override
    public <R> R asOnlyWriter(String folder, Supplier<R> job) {
        return of(folder).asOnlyWriter(folder, job);
    }

    @Override
    public LobFiles lobFiles(String folder) {
        return of(folder).lobFiles(folder);
    }

    @Override
    public void checkLobFolder(String folder) {
        of(folder).checkLobFolder(folder);
    }

    @Override
    public JournalFile openJournal(String name) {
        return of(name).openJournal(name);
    }

    @Override
    public String absolute(String name) {
        return of(name).absolute(name);
    }

    @Override
    public Destination overwriting() {
        return new AnyDestination(local.overwriting(), () -> objects.get().overwriting());
    }

    @Override
    public List<Source> without(List<Source> sources, Collection<String> files, Collection<String> folders) {
        List<Source> others = local.without(sources, only(false, files), only(false, folders));
        return only(true, files).isEmpty() && only(true, folders).isEmpty()
                ? others
                : objects.get().without(others, only(true, files), only(true, folders));
    }

    private Destination of(String name) {
        return Places.isObject(name) ? objects.get() : local;
    }

    private static List<String> only(boolean objects, Collection<String> names) {
        return names.stream().filter(name -> Places.isObject(name) == objects).toList();
    }
}
