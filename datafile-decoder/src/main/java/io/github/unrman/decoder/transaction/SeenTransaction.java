package io.github.unrman.decoder.transaction;

import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;

/**
 * What a data block shows of a transaction.
 *
 * @param uba one of its undo records
 * @param begunBy an SCN by which it had begun
 * @param laterWrap a wrap# of its slot that had committed by the SCN in question, or 0
 */
record SeenTransaction(Xid xid, Uba uba, long begunBy, long laterWrap) {}
