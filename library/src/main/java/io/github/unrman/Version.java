package io.github.unrman;

/** The version of this library. */
public final class Version {
    public static final String NUMBER = "0.1.0";

    private Version() {}
}
