package io.github.unrman;

import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.files.Places;
import io.github.unrman.internal.output.ManifestVerifier;
import io.github.unrman.internal.scan.Runner;
import java.nio.file.Path;
import java.util.List;

/**
 * Whether an export's files are still those that its manifest lists.
 *
 * @param files how many of the exported files and LOBs were checked
 * @param sources how many of the sources were checked
 * @param missing the files and sources that were not found
 * @param changed those that have other content
 */
public record ManifestCheck(long files, long sources, List<String> missing, List<String> changed) {
    /**
     * Reads every file whole. The export may have been moved together with its manifest, and sources may have any names.
     *
     * @param sources files, folders and globs among which the manifest's sources must be; or none, to check no source
     * @param options only the threads and the progress count
     */
    public static ManifestCheck of(Path manifest, List<String> sources, OpenOptions options) {
        try (Places places = new Places()) {
            Runner runner = Runner.of(options.options);
            ManifestVerifier verifier = new ManifestVerifier(
                    places.destination(false), LocalDestination.nameOf(manifest), runner.threads(), runner.progress());
            long checked = sources.isEmpty() ? 0 : verifier.checkSources(places.add(sources));
            return new ManifestCheck(verifier.checkFiles(), checked, verifier.missing(), verifier.changed());
        }
    }

    public boolean intact() {
        return missing.isEmpty() && changed.isEmpty();
    }
}
