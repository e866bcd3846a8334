package io.github.unrman.decoder.lob;

import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.LobMapBlock;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.space.Extent;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.function.Consumer;

/** The blocks of one SecureFile. Each must carry its id. */
record SecureFilePages(LobPlace place, Tablespace tablespace, LobId id) {

    /** Finds their tablespace by the address of one. */
    static SecureFilePages around(LobPlace place, LobId id, int rdba) {
        return new SecureFilePages(place, place.tablespaceOf(id, rdba, LobPage::ofSecureFile), id);
    }

    void forEach(Extent extent, Consumer<LobPage> visitor) {
        for (int block = 0; block < extent.blocks(); block++) {
            visitor.accept(page(extent.rdba() + block));
        }
    }

    /** Unlike a page of content, a block of the map is changed in place, so its transactions count. */
    LobMapBlock map(int rdba) {
        LobMapBlock map = new LobMapBlock(page(rdba).header());
        place.doubtUnlessCommitted(tablespace, rdba);
        return map;
    }

    private LobPage page(int rdba) {
        return place.page(tablespace, rdba, id, LobPlace.ANY_PAGE, LobPage::ofSecureFile);
    }
}
