package io.github.unrman.internal.output;

import io.github.unrman.internal.output.Manifest.Hashed;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.ProgressListener;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Holds files against a manifest of format 1. */
public final class ManifestVerifier {
    private final Destination destination;
    private final String manifest;
    private final int threads;
    private final ProgressListener progress;
    private final List<String> missing = new ArrayList<>();
    private final List<String> changed = new ArrayList<>();

    public ManifestVerifier(Destination destination, String manifest, int threads, ProgressListener progress) {
        this.destination = destination;
        this.manifest = manifest;
        this.threads = threads;
        this.progress = progress;
        if (!destination.exists(manifest)) {
            throw Refusal.of(Reason.NOT_FOUND, manifest + ": no such file");
        }
        List<Object> format = new ArrayList<>();
        if (!Manifest.isWhole(destination, manifest)
                || !Manifest.readField(destination, manifest, "format", format::add)
                || !Manifest.readField(destination, manifest, "outputs", output -> {})) {
            throw Refusal.of(Reason.DAMAGED, manifest + " is no manifest, or is cut short");
        } else if (!format.equals(List.of(Integer.toString(Manifest.FORMAT)))) {
            throw Refusal.of(Reason.UNSUPPORTED, manifest + " is of format " + format + ", which needs a later unrman");
        }
    }

    public List<String> missing() {
        return List.copyOf(missing);
    }

    public List<String> changed() {
        return List.copyOf(changed);
    }

    /** Tells how many the manifest lists. */
    public long checkFiles() {
        List<Hashed> outputs = entries("outputs");
        outputs.addAll(entries("schema"));
        outputs.addAll(entries(ControlFiles.FIELD));
        List<Hashed> lobs = entries("lobs");
        boolean batch = Manifest.readField(destination, manifest, "fingerprint", text -> {});
        progress.start(
                "Hashing",
                outputs.stream().mapToLong(Hashed::bytes).sum()
                        + lobs.stream().mapToLong(Hashed::bytes).sum());
        check(outputs, placeOf(outputs, !batch));
        check(lobs, placeOf(lobs, true));
        return outputs.size() + (long) lobs.size();
    }

    /** Sources are told by their content. Tells how many the manifest lists. */
    public long checkSources(List<Source> sources) {
        List<Hashed> listed = entries("sources");
        if (listed.isEmpty()) {
            throw Refusal.usage(manifest + " lists no sources, so none can be checked; name none");
        }
        Set<Long> sizes = listed.stream().map(Hashed::bytes).collect(Collectors.toSet());
        List<Source> likely =
                sources.stream().filter(source -> sizes.contains(source.size())).toList();
        progress.start("Hashing", likely.stream().mapToLong(Source::size).sum());
        Set<String> digests = new HashSet<>(OrderedWork.map(
                likely,
                threads,
                source -> Manifest.hash(source, progress::advance).sha256()));
        for (Hashed source : listed) {
            if (!digests.contains(source.sha256())) {
                sources.stream()
                        .map(Source::name)
                        .filter(name -> lastPart(name).equals(lastPart(source.file())))
                        .findFirst()
                        .ifPresentOrElse(changed::add, () -> missing.add(source.file()));
            }
        }
        return listed.size();
    }

    private void check(List<Hashed> entries, UnaryOperator<String> place) {
        List<String> digests = OrderedWork.map(
                entries,
                threads,
                entry -> destination.exists(place.apply(entry.file()))
                        ? destination.read(
                                place.apply(entry.file()),
                                file -> Manifest.hash(file, progress::advance).sha256())
                        : "");
        for (int i = 0; i < entries.size(); i++) {
            if (!digests.get(i).equals(entries.get(i).sha256())) {
                (digests.get(i).isEmpty() ? missing : changed)
                        .add(place.apply(entries.get(i).file()));
            }
        }
    }

    /**
     * Where some files are now. If any lies below the manifest, all must, so that no original stands in for a lost copy.
     *
     * @param asTyped whether the names are the user's, whose first folders may have been left behind in a move
     */
    private UnaryOperator<String> placeOf(List<Hashed> entries, boolean asTyped) {
        String folder =
                manifest.substring(0, manifest.length() - lastPart(manifest).length());
        int most = asTyped
                ? entries.stream()
                        .mapToInt(entry -> parts(entry.file()).size() - 1)
                        .min()
                        .orElse(0)
                : 0;
        for (int dropped = 0; dropped <= most; dropped++) {
            int first = dropped;
            UnaryOperator<String> below = file -> folder
                    + String.join("/", parts(file).subList(first, parts(file).size()));
            if (entries.stream().anyMatch(entry -> destination.exists(below.apply(entry.file())))) {
                return below;
            }
        }
        // A batch names its folder if the manifest was given another place.
        List<Object> batchFolder = new ArrayList<>();
        Manifest.readField(destination, manifest, "folder", batchFolder::add);
        return asTyped || batchFolder.isEmpty() ? UnaryOperator.identity() : file -> batchFolder.get(0) + "/" + file;
    }

    private List<Hashed> entries(String field) {
        List<Hashed> entries = new ArrayList<>();
        Manifest.readField(destination, manifest, field, value -> {
            if (value instanceof Map<?, ?> entry
                    && entry.get("file") instanceof String file
                    && entry.get("bytes") instanceof Number bytes
                    && entry.get("sha256") instanceof String sha256) {
                entries.add(new Hashed(file, bytes.longValue(), sha256));
            } else if (!value.equals("null")) {
                throw Refusal.of(
                        Reason.DAMAGED,
                        manifest + " has an entry among its " + field + " with no file, size or digest");
            }
        });
        return entries;
    }

    private static List<String> parts(String file) {
        return List.of(file.replaceFirst("^([A-Za-z]:)?[/\\\\]+", "").split("[/\\\\]", -1));
    }

    private static String lastPart(String file) {
        return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    }
}
