package io.github.unrman;

import io.github.unrman.internal.output.Footer;

/** The version of this library. */
public final class Version {
    /** Major, minor and patch number, with dots between them. */
    public static final String NUMBER = Footer.VERSION;

    private Version() {}
}
