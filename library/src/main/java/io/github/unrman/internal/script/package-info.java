/** The formats that Oracle's own tools load: scripts for SQL*Plus, and files for SQL*Loader. */
@NullMarked
package io.github.unrman.internal.script;

import org.jspecify.annotations.NullMarked;
