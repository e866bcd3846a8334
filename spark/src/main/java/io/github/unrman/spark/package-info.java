/** Tables in Oracle backups as a Spark data source. */
@NullMarked
package io.github.unrman.spark;

import org.jspecify.annotations.NullMarked;
