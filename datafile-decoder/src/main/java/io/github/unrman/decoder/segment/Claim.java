package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Datafile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Blocks that must be there.
 *
 * @param scn the SCN of the metadata that calls them formatted
 */
public record Claim(Datafile file, long first, long count, long scn) implements Serializable {
    /** Claims those of some blocks that are in a tablespace, where no metadata gives them an SCN. */
    public static List<Claim> on(BlockSet blocks, Tablespace tablespace) {
        Map<Integer, Datafile> files =
                tablespace.files().stream().collect(Collectors.toMap(Datafile::number, file -> file));
        List<Claim> claims = new ArrayList<>();
        for (BlockRange range : blocks.ranges()) {
            Datafile file = files.get(range.file());
            if (file != null) {
                claims.add(new Claim(file, range.first(), range.count(), 0));
            }
        }
        return claims;
    }

    public BlockRange range() {
        return new BlockRange(file.number(), first, count);
    }

    /** Whether such a block's absence means only that it was first written while the backup ran. */
    public boolean mayBeUnwritten() {
        return file.whole() && scn > file.header().checkpoint().scn();
    }
}
