package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.LaneRule;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.PieceMap;
import java.util.ArrayList;
import java.util.List;

/** Decides whether a set may be sought in, although parts of its pieces were not seen. */
final class SurveyProof {
    private SurveyProof() {}

    /** Whether it was read through, or is whole as far as was seen, with all the files that its directory lists. */
    static boolean holds(BackupSet set) {
        if (!set.isSurveyed()) {
            return true;
        }
        List<LaneRule> rules = set.assembly().rules();
        for (int one = 0; one < rules.size(); one++) {
            for (int other = 0; other < rules.size(); other++) {
                if (one != other && rules.get(one).mayPassFor(rules.get(other))) {
                    return false;
                }
            }
        }
        for (BackupDatafile backup : BackupDatafile.of(set, set.starts())) {
            if (!backup.looksFull() && !backup.version().provesAbsence()) {
                return false;
            }
        }
        List<FileHeader> files = new ArrayList<>();
        for (StoredDatafile version : set.versions()) {
            if (version.sections().headerFirst() || !isReachable(version)) {
                return false;
            }
            files.add(version.header());
        }
        return set.flaws().isEmpty() && EntryLayout.listsOnly(set.directory(), files);
    }

    private static boolean isReachable(StoredDatafile version) {
        for (StoredLane part : version.parts().subList(1, version.parts().size())) {
            PieceMap map = part.piece().map();
            if (map != null
                    && !map.reaches(
                            part.tag(), part.runs().lastBlock(part.runs().size() - 1))) {
                return false;
            }
        }
        return true;
    }

    /** Tells its sought pieces which blocks are at home in them. */
    static void admitFiles(BackupSet set) {
        for (IndexedPiece piece : set.chosen()) {
            PieceMap map = piece.map();
            if (map != null) {
                map.admitOnly(set.assembly().rules());
            }
        }
    }
}
