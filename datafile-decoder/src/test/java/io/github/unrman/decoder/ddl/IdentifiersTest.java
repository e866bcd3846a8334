package io.github.unrman.decoder.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdentifiersTest {
    @Test
    void onlyQuotesKeepCaseAndDots() {
        assertThat(Identifiers.parse(" pdb1 . \"Sales.eu\".größe$#;\n")).containsExactly("PDB1", "Sales.eu", "GRÖßE$#");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a.", ".a", "a b", "a-b", "1a", "\"a", "\"\""})
    void otherTextIsRefused(String text) {
        assertThatThrownBy(() -> Identifiers.parse(text)).isInstanceOf(Refusal.class);
    }

    @ParameterizedTest
    @CsvSource({"OBJ#,false", "ÄPFEL,false", "Name,true", "A B,true", "_A,true", "DATE,true", "BIN$a/b==$0,true"})
    void namesAreQuotedWhenTheyNeedIt(String name, boolean needed) {
        assertThat(Identifiers.quote(name)).isEqualTo(needed ? '"' + name + '"' : name);
        assertThat(Identifiers.parse(Identifiers.quote(name))).containsExactly(name);
    }
}
