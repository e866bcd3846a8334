package io.github.unrman;

import io.github.unrman.model.ProgressListener;

/** What {@link OpenOptions#progress} takes. */
public interface Progress extends ProgressListener {
    /** Hears nothing. */
    Progress NONE = new Progress() {};
}
