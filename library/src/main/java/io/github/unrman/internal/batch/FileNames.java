package io.github.unrman.internal.batch;

import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.output.Manifest;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Names of files or folders, for names that share a folder. They are safe and distinct on any common file system. */
public final class FileNames {
    private static final int MAX_BYTES = 200;
    private static final int KEPT_CHARACTERS = 40;
    private static final int HASH_DIGITS = 16;
    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{Nd}_$#]");
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)\\d|con(in|out)\\$");

    private final Map<String, Integer> bearers = new HashMap<>();

    /** Takes all the names, so that a file's name does not depend on which of the others are exported. */
    public FileNames(Collection<String> names) {
        new HashSet<>(names).forEach(name -> bearers.merge(fold(name), 1, Integer::sum));
    }

    /** The name itself if that will do, or else what is safe of it and a digest of the whole. It has no dot. */
    public String of(String name) {
        String safe = UNSAFE.matcher(name).replaceAll("_");
        if (!LocalDestination.canSpell(safe)) {
            safe = safe.replaceAll("\\P{ASCII}", "_");
        }
        String folded = fold(name);
        boolean alone = bearers.getOrDefault(folded, 1) == 1;
        if (safe.equals(name)
                && !name.isEmpty()
                && name.getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES
                && !WINDOWS_DEVICE.matcher(folded).matches()
                && (alone || name.equals(folded.toUpperCase(Locale.ROOT)))) {
            return name;
        }
        int kept = safe.offsetByCodePoints(0, Math.min(KEPT_CHARACTERS, safe.codePointCount(0, safe.length())));
        return safe.substring(0, kept) + "-" + Manifest.sha256(name).substring(0, HASH_DIGITS);
    }

    /** Equal for names that a file system may take for the same. */
    private static String fold(String name) {
        String lower = Normalizer.normalize(name, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        return lower.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
