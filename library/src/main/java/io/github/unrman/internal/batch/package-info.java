/** Many tables in one run: which they are, the passes that they share, and the folder that takes their files. */
@NullMarked
package io.github.unrman.internal.batch;

import org.jspecify.annotations.NullMarked;
