/** The layouts of LOB locators, pages and index entries. */
@NullMarked
package io.github.unrman.block.lob;

import org.jspecify.annotations.NullMarked;
