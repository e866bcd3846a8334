package io.github.unrman.internal.files;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;

/** Finds the regular files of a file, folder or glob. A folder stands for all that is below it. */
final class FileSearch {
    private static final String WILDCARDS = "*?[{";

    private final Set<Path> files = new TreeSet<>();
    private final Set<Path> foldersSeen = new HashSet<>();
    /** Each folder with the number of parts of the glob that were left there, since links may form loops. */
    private final Set<List<Object>> foldersMatched = new HashSet<>();

    private FileSearch() {}

    static Set<Path> find(String text) {
        if (text.isBlank()) {
            throw Refusal.usage("a source is empty; name a file, a folder or a glob");
        }
        FileSearch search = new FileSearch();
        try {
            int wildcard = firstWildcard(text);
            if (wildcard < 0 || isLiteral(text)) {
                search.addNamed(Path.of(text));
            } else {
                search.addMatches(text, wildcard);
            }
        } catch (InvalidPathException | PatternSyntaxException e) {
            throw Refusal.usage("'" + text + "' is neither a path nor a glob");
        } catch (IOException e) {
            throw IoFailure.reading(e instanceof AccessDeniedException denied ? denied.getFile() : text, e);
        }
        return search.files;
    }

    private static int firstWildcard(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (WILDCARDS.indexOf(text.charAt(i)) >= 0) {
                return i;
            }
        }
        return -1;
    }

    /** Unlike a Path, a File takes any characters on any system. */
    private static boolean isLiteral(String text) {
        return new File(text).exists();
    }

    private void addNamed(Path path) throws IOException {
        requireTarget(path);
        if (Files.notExists(path)) {
            throw Refusal.of(Reason.NOT_FOUND, path + ": no such file or folder");
        }
        path.getFileSystem().provider().checkAccess(path);
        add(path);
        if (files.isEmpty()) {
            throw Files.isDirectory(path)
                    ? Refusal.of(Reason.MISSING, path + " holds no files; name the folder of the backup pieces")
                    : Refusal.usage(path + " is a pipe or a device; copy its content to a file first");
        }
    }

    private void addMatches(String glob, int wildcard) throws IOException {
        String slashed = glob.replace(File.separatorChar, '/');
        int baseEnd = slashed.lastIndexOf('/', wildcard) + 1;
        match(
                Path.of(slashed.substring(0, baseEnd)),
                List.of(slashed.substring(baseEnd).split("/+", -1)));
        if (files.isEmpty()) {
            throw Refusal.of(Reason.NOT_FOUND, glob + " matches no file");
        }
    }

    /** Matches one part at a time, so that no folder is entered that the glob cannot reach. */
    private void match(Path path, List<String> parts) throws IOException {
        if (parts.isEmpty() || parts.get(0).isEmpty()) {
            add(path);
        } else if (!Files.isDirectory(path)) {
            requireTarget(path);
        } else if (foldersMatched.add(List.of(path.toRealPath(), parts.size()))) {
            String part = parts.get(0);
            for (Path child : firstWildcard(part) < 0 ? List.of(path.resolve(part)) : children(path, part)) {
                match(child, parts.subList(1, parts.size()));
            }
            if (part.equals("**") && parts.size() > 1) {
                match(path, parts.subList(1, parts.size()));
            }
            for (Path child : part.startsWith("**") ? children(path, "*") : List.<Path>of()) {
                match(child, parts);
            }
        }
    }

    private void add(Path path) throws IOException {
        if (Files.isRegularFile(path)) {
            files.add(path);
        } else if (Files.isDirectory(path) && foldersSeen.add(path.toRealPath())) {
            for (Path child : children(path, "*")) {
                add(child);
            }
        } else if (Files.isSymbolicLink(path)) {
            requireTarget(path);
        } else if (!Files.notExists(path)) {
            // In a folder that can be listed but not entered, a piece looks like no file at all.
            path.getFileSystem().provider().checkAccess(path);
        }
    }

    /** A link that leads nowhere may stand for the newest backup, on a disk that is not mounted. */
    private static void requireTarget(Path path) throws IOException {
        if (Files.isSymbolicLink(path)) {
            try {
                path.getFileSystem().provider().checkAccess(path);
            } catch (IOException e) {
                throw IoFailure.reading(path + ", a link to " + Files.readSymbolicLink(path), e)
                        .advising(Remedy.other(
                                "It may stand for a newer backup: mount or mend it, or name the sources without it"));
            }
        }
    }

    private static Set<Path> children(Path folder, String glob) throws IOException {
        Set<Path> children = new TreeSet<>();
        // Every mount point has this folder, and only root may read it. Any other might hide a newer backup.
        if (!folder.endsWith("lost+found") || Files.isReadable(folder)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
                for (Path entry : entries) {
                    if (!Leftovers.isTemporary(entry)) {
                        children.add(entry);
                    }
                }
            }
        }
        return children;
    }
}
