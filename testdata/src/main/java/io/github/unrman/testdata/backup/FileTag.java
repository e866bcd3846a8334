package io.github.unrman.testdata.backup;

/** How a stored block's cache header names its file. */
public enum FileTag {
    /** The top 10 address bits are the file's place in the set. A bigfile past block 2^22 needs them, and stays as it is. */
    PLACE_IN_ADDRESS,
    UNCHANGED,
    /** The place is in the word at offset 18. */
    WORD_18,
    /** The place is in the word at offset 2. */
    WORD_2
}
