package io.github.unrman.rman;

/** Takes a file's bytes in any order, from any thread. Each byte is written once. */
@FunctionalInterface
public interface DatafileOutput {
    void write(long position, byte[] data, int offset, int length);
}
