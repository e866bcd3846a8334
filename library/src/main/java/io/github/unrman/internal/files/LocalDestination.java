package io.github.unrman.internal.files;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Source;
import java.io.IOException;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Files on a local or mounted file system. */
public final class LocalDestination implements Destination {
    /** A path keeps only one of a URL's two slashes. A single letter is a drive. */
    private static final Pattern URL = Pattern.compile("(?s)(\\p{Alpha}[\\p{Alnum}+.-]+):([/\\\\].*)?");

    private final LocalSources sources;
    private final boolean overwrite;
    private @Nullable Privacy privacy;

    public LocalDestination(LocalSources sources, boolean overwrite) {
        this.sources = sources;
        this.overwrite = overwrite;
    }

    /** The name that a {@link Destination} takes. */
    public static String nameOf(Path path) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw Refusal.usage(path.toUri() + " is not on the local file system");
        }
        return path.toString().isEmpty() ? "." : Places.text(path);
    }

    /** In some locales, Java can name no file with letters outside ASCII. */
    public static boolean canSpell(String name) {
        try {
            return Path.of(name).toString().equals(name);
        } catch (InvalidPathException e) {
            return false;
        }
    }

    @Override
    public void check(String name) {
        Path file = path(name);
        Destination.refuseSource(name, sources.at(file));
        AtomicFile.check(file, overwrite);
    }

    @Override
    public AtomicFile create(String name) {
        check(name);
        return new AtomicFile(path(name), overwrite, privacy());
    }

    @Override
    public void delete(String name) {
        check(name);
        IoFailure.write(name, () -> Files.deleteIfExists(path(name)));
    }

    @Override
    public boolean exists(String name) {
        return Files.exists(path(name));
    }

    @Override
    public <R> R read(String name, Function<Source, R> job) {
        try (ChannelPool channels = new ChannelPool()) {
            return job.apply(new LocalFile(path(name), Files.size(path(name)), name, channels));
        } catch (IOException e) {
            throw IoFailure.reading(name, e);
        }
    }

    @Override
    public void list(String folder, Consumer<String> files) {
        for (Path child : Folders.children(path(folder))) {
            if (!Leftovers.isTemporary(child) && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                list(child.toString(), files);
            } else if (!Leftovers.isTemporary(child) && Files.isRegularFile(child)) {
                files.accept(child.toString());
            }
        }
    }

    @Override
    public List<String> folders(String folder) {
        return Folders.children(path(folder)).stream()
                .filter(child -> Files.isDirectory(child) && Files.isReadable(child))
                .map(child -> String.valueOf(child.getFileName()))
                .toList();
    }

    @Override
    public void prepare(String folder) {
        if (exists(folder) && !Files.isDirectory(path(folder))) {
            throw Refusal.usage(folder + " is a file; name a folder");
        }
        Folders.create(path(folder));
        Folders.removeLeftovers(path(folder));
    }

    @Override
    public LobFiles lobFiles(String folder) {
        return new LobFolder(path(folder).toString(), overwrite, privacy());
    }

    @Override
    public void checkLobFolder(String folder) {
        LobFolder.check(path(folder), overwrite);
    }

    @Override
    public JournalFile openJournal(String name) {
        return new LockedFile(path(name), privacy());
    }

    @Override
    public String absolute(String name) {
        return path(name).toAbsolutePath().normalize().toString();
    }

    @Override
    public Destination overwriting() {
        return new LocalDestination(sources, true);
    }

    @Override
    public List<Source> without(List<Source> all, Collection<String> files, Collection<String> folders) {
        Set<Source> others = new LinkedHashSet<>(all);
        files.forEach(file -> others.remove(sources.at(path(file))));
        Set<Path> roots =
                folders.stream().map(folder -> Path.of(absolute(folder))).collect(Collectors.toSet());
        others.removeIf(source -> Folders.isBelow(source.name(), roots));
        return List.copyOf(others);
    }

    private synchronized Privacy privacy() {
        if (privacy == null) {
            privacy = Privacy.of(sources.paths());
        }
        return privacy;
    }

    private static Path path(String name) {
        Matcher url = URL.matcher(name);
        if (url.matches()) {
            throw Refusal.usage(
                    url.group(1) + ":// is no place that unrman can write to",
                    Remedy.other(
                            "Write to s3://, or to a local folder and copy the files, or start a local name with ./"));
        }
        return Path.of(name);
    }
}
