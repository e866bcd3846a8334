package io.github.unrman.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RefusalTest {
    private final Refusal damaged = Refusal.of(Reason.DAMAGED, "block 7 is torn", Remedy.SALVAGE)
            .advising(Remedy.ADD_GOOD_COPY, Remedy.SALVAGE)
            .about("HR.EMP");

    @Test
    void theSafeWayComesFirstInJavasWords() {
        assertThat(damaged.kind()).isEqualTo(Refusal.Kind.INPUT);
        assertThat(damaged.problem()).isEqualTo("HR.EMP: block 7 is torn");
        assertThat(damaged)
                .hasMessage("HR.EMP: block 7 is torn. Add the missing piece or a good copy."
                        + " Use OpenOptions.salvage for what is intact.");
        assertThat(Refusal.unsettled("in doubt").remedies())
                .extracting(Remedy::setting)
                .containsExactly(null, Setting.AS_OF, Setting.AS_STORED);
    }

    @Test
    void aTableIsNamedOnce() {
        assertThat(damaged.aboutOnly("PDB1.HR.EMP").problem()).isEqualTo("PDB1.HR.EMP: block 7 is torn");
        assertThat(damaged.aboutOnly("XHR.EMP").problem()).isEqualTo("XHR.EMP: HR.EMP: block 7 is torn");
    }

    @Test
    void aFrontEndIsNotToldOfSettingsThatItLacks() {
        Refusal worded = damaged.wordedIn((setting, value) -> null);
        assertThat(worded).hasMessage("HR.EMP: block 7 is torn. Add the missing piece or a good copy.");
        assertThat(worded.remedies()).isEqualTo(damaged.remedies());
    }
}
