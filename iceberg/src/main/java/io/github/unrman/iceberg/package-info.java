/** Apache Iceberg tables, in a folder or a REST catalog, for a sync. Nothing here is public API. */
@NullMarked
package io.github.unrman.iceberg;

import org.jspecify.annotations.NullMarked;
