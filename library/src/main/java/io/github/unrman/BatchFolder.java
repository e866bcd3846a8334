package io.github.unrman;

import io.github.unrman.internal.batch.BatchManifest;
import io.github.unrman.internal.batch.Journal;
import io.github.unrman.internal.batch.Roster;
import io.github.unrman.internal.files.Folders;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.files.Outputs;
import io.github.unrman.internal.output.FileSeries;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where a batch's files go, and what it may do with those that are there. */
final class BatchFolder {
    final Path folder;
    final BatchManifest manifest;

    /** Once the folder has been claimed, all that stands under the batch's names may be replaced. */
    final Outputs outputs;

    private final Session session;
    private final BatchOptions options;

    /** What may be replaced of the files that were there before the batch. */
    private Outputs allowed;

    BatchFolder(Session session, Path folder, BatchOptions options) {
        this.session = session;
        this.folder = folder;
        this.options = options;
        manifest = new BatchManifest(options.manifest == null ? folder.resolve("manifest.json") : options.manifest);
        outputs = new Outputs(session.outputs.sources(), true);
        allowed = session.outputs;
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw Refusal.usage(folder + " is a file; name a folder for the tables");
        }
        if (holdsABatch() && !options.resume && !session.outputs.overwrite()) {
            throw Refusal.usage((Files.exists(manifest.file())
                            ? manifest.file() + " exists"
                            : folder + " holds an unfinished batch")
                    + "; add --resume to carry on, or --overwrite to start again");
        }
    }

    Path file(Roster.Member table) {
        return folder.resolve(table.path() + "." + options.format.extension());
    }

    @Nullable
    Path lobFolder(Roster.Member table) {
        return options.scan.lobFolder == null ? null : options.scan.lobFolder.resolve(table.path());
    }

    /** The session's sources, without the batch's own files, which are among them if it writes below a source. */
    List<Source> sources(List<Roster.Member> tables) {
        Set<Source> sources = new LinkedHashSet<>(session.sources);
        sources.addAll(session.dictionarySources);
        LocalSources local = outputs.sources();
        sources.remove(local.at(manifest.file()));
        Set<Path> lobFolders = new HashSet<>();
        for (Roster.Member table : tables) {
            FileSeries.existing(file(table)).forEach(file -> sources.remove(local.at(file)));
            Path lobs = lobFolder(table);
            if (lobs != null) {
                lobFolders.add(lobs.toAbsolutePath().normalize());
            }
        }
        sources.removeIf(source -> Folders.isBelow(source.name(), lobFolders));
        return List.copyOf(sources);
    }

    /** Checks that no file will be replaced without leave, and gives the journal of what is done already. */
    Journal claim(List<Roster.Member> tables, String fingerprint) {
        boolean resuming = options.resume && holdsABatch();
        boolean finished = resuming && !Files.exists(folder.resolve(Journal.NAME));
        if (finished) {
            requireSame(manifest.fingerprint(), fingerprint);
        }
        allowed = resuming ? outputs : session.outputs;
        checkNames(tables);
        Folders.create(folder);
        outputs.check(manifest.file());
        Journal journal = new Journal(folder);
        try {
            String earlier = resuming ? journal.load() : null;
            if (earlier == null) {
                journal.start(fingerprint);
            } else {
                requireSame(earlier, fingerprint);
            }
            if (resuming
                    && Files.exists(manifest.file())
                    && earlier == null
                    && manifest.fingerprint().equals(fingerprint)) {
                manifest.copyTo(journal);
            }
            outputs.delete(manifest.file());
            prepare(tables);
            return journal;
        } catch (Refusal e) {
            journal.close();
            throw e;
        }
    }

    /** Does the same for the tables of a later moment that have not been claimed. */
    void admit(List<Roster.Member> tables, List<Roster.Member> claimed) {
        Set<String> paths = claimed.stream().map(Roster.Member::path).collect(Collectors.toSet());
        List<Roster.Member> added =
                tables.stream().filter(table -> !paths.contains(table.path())).toList();
        checkNames(added);
        prepare(added);
    }

    private boolean holdsABatch() {
        return Files.exists(folder.resolve(Journal.NAME)) || Files.exists(manifest.file());
    }

    private void checkNames(List<Roster.Member> tables) {
        for (Roster.Member table : tables) {
            FileSeries.existing(file(table)).forEach(allowed::check);
            Path lobs = lobFolder(table);
            if (lobs != null && !allowed.overwrite() && !Folders.isEmptyOrAbsent(lobs)) {
                throw Refusal.usage(lobs + " is not empty; choose another folder for the LOBs, or add --overwrite");
            }
        }
    }

    private void prepare(List<Roster.Member> tables) {
        Folders.removeLeftovers(folder);
        for (Path owner : tables.stream()
                .map(table -> file(table).resolveSibling(""))
                .distinct()
                .toList()) {
            Folders.create(owner);
            Folders.removeLeftovers(owner);
        }
        tables.stream().map(this::lobFolder).filter(Objects::nonNull).forEach(Folders::removeLeftovers);
    }

    private void requireSame(String earlier, String fingerprint) {
        if (!earlier.equals(fingerprint)) {
            throw Refusal.usage("the batch in " + folder + " had other sources or options, so it cannot be resumed."
                    + " Give the same ones, or start again with --overwrite in place of --resume");
        }
    }
}
