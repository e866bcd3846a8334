/** What every module shares: Oracle types, their Parquet mapping, sources and refusals. */
@NullMarked
package io.github.unrman.model;

import org.jspecify.annotations.NullMarked;
