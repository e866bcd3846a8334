package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.storage.Moment;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.SplittableRandom;

/** The database's SCN, and the time that goes with it. */
public final class Clock {
    /** Keeps a block's change sequence within its byte. */
    private static final int MOST_RECORDS_PER_SCN = 60;

    private final Moment start;
    private final int scnsPerSecond;
    private final ZoneOffset zone;
    private final SplittableRandom random;
    private long scn;
    private int subScn;
    private int records = MOST_RECORDS_PER_SCN;
    private int thread;
    private boolean held;
    private boolean sharesHeld;

    public Clock(Moment start, SplittableRandom random) {
        this.start = start;
        this.random = random;
        scnsPerSecond = random.nextInt(8, 64);
        zone = ZoneOffset.ofHours(random.nextInt(-8, 10));
        scn = start.scn();
    }

    public long scn() {
        return scn;
    }

    public Moment at(long someScn) {
        return new Moment(someScn, start.time().plusSeconds(Math.floorDiv(someScn - start.scn(), scnsPerSecond)));
    }

    /** The last SCN of this second. */
    public long lastScnOf(LocalDateTime time) {
        return start.scn() + (Duration.between(start.time(), time).toSeconds() + 1) * scnsPerSecond - 1;
    }

    public int unixTime(long someScn) {
        return (int) at(someScn).time().toEpochSecond(zone);
    }

    /** Runs the action at an SCN that nothing else shares, and returns it. */
    public long atOneScn(Runnable action) {
        if (!sharesHeld) {
            advance();
        }
        sharesHeld = false;
        held = true;
        action.run();
        held = false;
        records = MOST_RECORDS_PER_SCN;
        return scn;
    }

    /** Runs some work at a new SCN, and then a commit, which shares it unless the work itself committed something. */
    void together(Runnable work, Runnable commit) {
        advance();
        held = true;
        work.run();
        sharesHeld = held;
        commit.run();
    }

    /** Moves on, or not, for a record of this thread, and returns its sub-SCN. */
    int tick(int recordThread) {
        if (!held && (recordThread != thread || records >= MOST_RECORDS_PER_SCN || random.nextBoolean())) {
            advance();
        } else if (random.nextInt(4) == 0) {
            subScn++;
        }
        thread = recordThread;
        records++;
        return subScn;
    }

    private void advance() {
        scn += random.nextInt(1, 4);
        subScn = 1;
        records = 0;
    }
}
