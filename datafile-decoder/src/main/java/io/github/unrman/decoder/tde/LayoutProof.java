package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proves how a datafile is encrypted, from its own blocks, since no source describes that.
 *
 * @param layout null if a step failed
 * @param failure that step, in words that name no key or file
 */
record LayoutProof(@Nullable CfbLayout layout, String failure) {
    private static final int ZERO_END = 64;
    private static final int LAST_BYTES = Long.BYTES;

    /** {@code lender} gives the layout of another file that has the same key, for one that has no block to show its own. */
    static LayoutProof of(List<CfbKey> readings, EncryptedSample sample, Function<CfbKey, @Nullable CfbLayout> lender) {
        List<Block> blocks = sample.all();
        List<CfbKey> keys = readings.stream()
                .filter(key -> blocks.stream().anyMatch(block -> PlainSigns.showsFeedback(key.body(block, false), key)))
                .toList();
        if (keys.size() != 1) {
            return failed(
                    keys.isEmpty()
                            ? "the key in the file's header does not decrypt its blocks with AES or 3DES in CFB. XTS, which is"
                                    + " the default from 23ai, cannot be read, nor can ARIA, SEED and GOST"
                            : "its blocks are under several keys, as during a rekey");
        }
        CfbKey key = keys.get(0);
        if (sample.withZeroHeads().isEmpty()) {
            CfbLayout lent = lender.apply(key);
            return lent == null
                    ? failed("its key is proved, but no segment header or bitmap block is encrypted to show the IV")
                    : confirmed(lent.under(key), sample);
        }
        IvFormula formula = IvFormula.any(key.algorithm.unit);
        for (Block block : sample.withZeroHeads()) {
            formula = formula.given(block, key.ivOfZeroHead(block));
            if (formula == null) {
                return failed("its key is proved, but the IV is not made of the cache header's bytes and zeros");
            }
        }
        if (!isOneChain(key, blocks)) {
            return failed("its key is proved, but a part of each block is encrypted in another way");
        }
        boolean withRest = endsInZeros(key, blocks, true);
        if (!withRest && !endsInZeros(key, blocks, false)) {
            return failed("its key is proved, but not how the last bytes of a block are encrypted");
        }
        return confirmed(new CfbLayout(key, formula, withRest), sample);
    }

    static LayoutProof failed(String step) {
        return new LayoutProof(null, step);
    }

    /** CFB recovers after a unit, so a chain that started anew in mid-block would spoil values and no structure. */
    private static boolean isOneChain(CfbKey key, List<Block> blocks) {
        List<Block> bodies =
                blocks.stream().map(block -> key.body(block, false)).toList();
        int unit = key.algorithm.unit;
        for (int at = CfbKey.START + unit; at < key.endOfUnits(bodies.get(0)); at += unit) {
            int place = at;
            if (bodies.stream().noneMatch(body -> PlainSigns.zeros(body, place, unit) >= unit * 3 / 8)
                    && !twoAgree(blocks, bodies, at, unit)) {
                return false;
            }
        }
        return true;
    }

    /** Whether half a unit comes out the same from two unlike ciphertexts, as a field that is never zero does. */
    private static boolean twoAgree(List<Block> blocks, List<Block> bodies, int at, int unit) {
        for (int one = 0; one < blocks.size(); one++) {
            for (int other = 0; other < one; other++) {
                if (equalBytes(bodies.get(one), bodies.get(other), at, unit) >= unit / 2
                        && equalBytes(blocks.get(one), blocks.get(other), at - unit, unit) < unit) {
                    return true;
                }
            }
        }
        return false;
    }

    private static long equalBytes(Block one, Block other, int at, int length) {
        return IntStream.range(at, at + length)
                .filter(i -> one.u8(i) == other.u8(i))
                .count();
    }

    /** No structure checks the last bytes of a row, so only a block that is empty there can prove them. */
    private static boolean endsInZeros(CfbKey key, List<Block> blocks, boolean withRest) {
        return blocks.stream()
                .anyMatch(block -> PlainSigns.zeros(
                                key.body(block, withRest), block.size() - CacheHeader.TAIL_SIZE - ZERO_END, ZERO_END)
                        == ZERO_END);
    }

    /** Blocks that end in zeros speak only for their own kind. Rows show a wrong reading by being noise under it alone. */
    private static boolean endOtherwise(CfbLayout layout, List<Block> blocks) {
        return !haveOrderlyEnds(blocks.stream().map(block -> layout.key.body(block, layout.withRest)))
                && (haveOrderlyEnds(blocks.stream())
                        || haveOrderlyEnds(blocks.stream().map(block -> layout.key.body(block, true))));
    }

    /** Equal blocks may have equal noise, so each end counts once. */
    private static boolean haveOrderlyEnds(Stream<Block> blocks) {
        return PlainSigns.repeatsBytes(
                blocks.map(block -> block.slice(block.size() - CacheHeader.TAIL_SIZE - LAST_BYTES, LAST_BYTES))
                        .map(end -> ByteBuffer.wrap(end.copy().data()))
                        .distinct()
                        .toList());
    }

    /** Some data blocks may be stale, or of another key. Most must come out. */
    private static LayoutProof confirmed(CfbLayout layout, EncryptedSample sample) {
        if (sample.all().stream().collect(Collectors.groupingBy(CacheHeader::type)).values().stream()
                .anyMatch(ofOneType -> endOtherwise(layout, ofOneType))) {
            return failed("its key is proved, but its kinds of block do not treat their last bytes alike");
        }
        long sound = sample.data.stream()
                .map(block -> layout.decrypt(block, new byte[block.size()]))
                .filter(plain -> plain != null && PlainSigns.addsUp(plain))
                .count();
        return 2 * sound < sample.data.size()
                ? failed("its key is proved, but its data blocks do not add up when they are decrypted")
                : new LayoutProof(layout.settled(), "");
    }
}
