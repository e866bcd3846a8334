package io.github.unrman.internal.output;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's LOB files, which tell at their commit which earlier LOBs of their folder they have not replaced. */
public final class OlderLobs implements Destination.LobFiles {
    private static final long serialVersionUID = 1L;

    /** The path that a LOB has within its folder. */
    private static final Pattern PATH = Pattern.compile("[/\\\\](\\d+_\\w*[/\\\\][\\d-]+[/\\\\]\\d+-\\d+\\.\\w{3})$");

    private final transient Destination destination;
    private final String folder;
    private final Destination.LobFiles files;
    private final transient Consumer<Collection<String>> left;
    /** Their names, by their paths. */
    private final transient Map<String, String> found = new ConcurrentHashMap<>();

    private final transient Map<String, String> replaced = new ConcurrentHashMap<>();

    public OlderLobs(Destination destination, String folder, Consumer<Collection<String>> left) {
        this.destination = destination;
        this.folder = folder;
        this.left = left;
        files = destination.lobFiles(folder);
    }

    /** Gives the path and the name of each file that is named as a LOB of this folder is, and not of one below it. */
    static void list(Destination destination, String folder, BiConsumer<String, String> lobs) {
        destination.list(folder, name -> {
            Matcher path = PATH.matcher(name);
            if (path.find()
                    && destination.absolute(folder + "/" + path.group(1)).equals(destination.absolute(name))) {
                lobs.accept(path.group(1).replace('\\', '/'), name);
            }
        });
    }

    @Override
    public void begin() {
        files.begin();
        found.clear();
        replaced.clear();
        list(destination, folder, found::put);
    }

    @Override
    public OutputStream create(String path) throws IOException {
        move(path, found, replaced);
        return files.create(path);
    }

    @Override
    public void delete(String path) throws IOException {
        move(path, replaced, found);
        files.delete(path);
    }

    @Override
    public void commit() {
        files.commit();
        left.accept(found.values());
    }

    @Override
    public void abort() {
        files.abort();
    }

    private static void move(String path, Map<String, String> from, Map<String, String> to) {
        String name = from.remove(path);
        if (name != null) {
            to.put(path, name);
        }
    }
}
