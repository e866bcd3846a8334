package io.github.unrman.decoder.tde;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.tde.MasterKey;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MasterKeysTest {
    @Test
    void thePublishedEntryHasItsIdKeyAndIv() throws IOException {
        String[] fields = Files.readAllLines(Corpus.path("format/vectors/master-key-entry.tsv"))
                .get(1)
                .split("\t", -1);
        HexFormat hex = HexFormat.of();
        MasterKey published = new MasterKey(
                hex.parseHex(fields[2]), hex.parseHex(fields[3]), hex.parseHex(fields[4]), ByteOrder.LITTLE_ENDIAN);
        byte[] plain = MasterKey.of(9).key();

        MasterKeys keys = MasterKeys.among(Map.of(fields[0], fields[1]));

        assertThat(keys.ids()).containsExactly(fields[2].toUpperCase(Locale.ROOT));
        assertThat(keys.unwrap(published.hexId(), published.wrap(plain, true), true))
                .isEqualTo(plain);
    }

    @Test
    void aKeyOfAnotherFormIsToldFromAnAbsentOne() {
        MasterKey key = MasterKey.of(1);

        MasterKeys keys = MasterKeys.among(Map.of("ORACLE.SECURITY.TS.ENCRYPTION." + key.base64Id(), "AAAA"));

        assertThat(keys.ids()).isEmpty();
        assertThat(keys.lacking(key.hexId())).hasMessageContaining("in a form that cannot be read");
        assertThat(keys.lacking(MasterKey.of(2).hexId())).hasMessageContaining("no wallet given holds");
    }
}
