package io.github.unrman;

import java.util.List;

/**
 * A master key that a backup names.
 *
 * @param id in hex, as {@code V$ENCRYPTED_TABLESPACES.MASTERKEYID} shows it
 * @param neededBy the tablespaces, and the tables with encrypted columns, in words
 * @param held whether one of the wallets given has it
 */
public record NeededKey(String id, List<String> neededBy, boolean held) {}
