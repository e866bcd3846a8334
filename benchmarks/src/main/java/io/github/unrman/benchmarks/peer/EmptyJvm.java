package io.github.unrman.benchmarks.peer;

/** The least that a Java program can cost. */
public final class EmptyJvm {
    private EmptyJvm() {}

    public static void main(String[] args) {}
}
