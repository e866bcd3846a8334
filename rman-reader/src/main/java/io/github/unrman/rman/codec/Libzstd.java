package io.github.unrman.rman.codec;

import com.github.luben.zstd.util.Native;
import io.github.unrman.model.NativeLibrary;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;

/** Zstandard's native library. The one in Java cannot tell where a frame ends, and takes only small windows. */
public final class Libzstd {
    private Libzstd() {}

    /** Must come before any use of the library. */
    public static void require() {
        Refusal failure = Native.isLoaded() ? null : NativeLibrary.loadZstandard(Native::load);
        if (failure != null) {
            throw failure.advising(Remedy.other("Or read the backup on another host"));
        }
    }
}
