package io.github.unrman.rman;

/** Takes a file's bytes from any thread, and within a window in any order. Each byte is written once. */
@FunctionalInterface
public interface DatafileOutput {
    void write(long position, byte[] data, int offset, int length);

    /** The file is cut at the multiples of this power of two, and each such window is whole before the next begins. */
    default long windowBytes() {
        return 1L << 62;
    }
}
