package io.github.unrman;

/** The version of this library. */
public final class Version {
    /** Major, minor and patch number, with dots between them. */
    public static final String NUMBER = "0.1.0";

    private Version() {}
}
