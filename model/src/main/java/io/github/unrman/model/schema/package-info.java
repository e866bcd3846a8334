/** What the dictionary says of a schema's objects, beyond what reading their rows needs. Expressions are Oracle's SQL. */
@NullMarked
package io.github.unrman.model.schema;

import org.jspecify.annotations.NullMarked;
