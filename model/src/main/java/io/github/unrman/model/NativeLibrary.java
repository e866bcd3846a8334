package io.github.unrman.model;

import java.io.File;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads the libraries that do not run on every host, and words their failures. It is not part of the API. */
public final class NativeLibrary {
    private NativeLibrary() {}

    /**
     * Has zstd-jni unpack and load itself, in the first folder that has room and lets programs run. This must come before
     * any other use of it, since a class whose initializer has failed cannot try again.
     *
     * @param loader its {@code Native.load}
     * @return why it cannot be loaded, or null
     */
    public static @Nullable Refusal loadZstandard(Consumer<File> loader) {
        LinkageError first = null;
        for (String folder : Stream.of("ZstdTempFolder", "java.io.tmpdir", "user.home")
                .map(System::getProperty)
                .filter(Objects::nonNull)
                .toList()) {
            try {
                loader.accept(new File(folder));
                return null;
            } catch (LinkageError e) {
                first = first == null ? e : first;
            }
        }
        return unavailable("Zstandard", Objects.requireNonNull(first))
                .advising(
                        Remedy.other(
                                "If it cannot be unpacked, set the Java property ZstdTempFolder to a folder that"
                                        + " has room and lets programs run; where none is built for the host, set ZstdNativePath to one"));
    }

    /** Says that a codec's library does not run here, as aircompressor does not on a big-endian host. */
    public static Refusal unavailable(String codec, LinkageError failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        String said = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return Refusal.of(
                        Reason.LIBRARY_UNAVAILABLE,
                        "the library for " + codec + " cannot be loaded on this host (" + System.getProperty("os.name")
                                + ", " + System.getProperty("os.arch") + "): " + said)
                .causedBy(failure);
    }
}
