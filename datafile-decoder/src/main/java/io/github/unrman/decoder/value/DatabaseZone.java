package io.github.unrman.decoder.value;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The zone that TIMESTAMP WITH LOCAL TIME ZONE is stored in, as a table of its changes of offset. */
final class DatabaseZone {
    static final long NO_SINGLE_INSTANT = Long.MIN_VALUE;

    static final Remedy AS_LOCAL_TIMES =
            Remedy.use(Setting.COLUMN_TYPE, "NAME=timestamp", "for the local times as stored");

    private static final Pattern OFFSET = Pattern.compile("([+-]?)(\\d{1,2}):(\\d{2})");

    /** The calendar, and with it a zone's last rules, repeats every 400 years. */
    private static final long CYCLE = 146_097L * 86_400;

    private static final long RULES_SETTLED = 4_102_444_800L; // 2100-01-01

    private final ZoneId zone;

    /** For each change, the local times between which it skips or repeats. */
    private final long[] starts;

    private final long[] ends;

    /** The offset before each change, and after the last. */
    private final int[] offsets;

    DatabaseZone(String name) {
        zone = parse(name.strip());
        ZoneRules rules = zone.getRules();
        List<ZoneOffsetTransition> changes = new ArrayList<>();
        for (ZoneOffsetTransition next = rules.nextTransition(Instant.MIN);
                next != null && next.toEpochSecond() < RULES_SETTLED + CYCLE;
                next = rules.nextTransition(next.getInstant())) {
            changes.add(next);
        }
        starts = new long[changes.size()];
        ends = new long[changes.size()];
        offsets = new int[changes.size() + 1];
        offsets[0] = rules.getOffset(Instant.MIN).getTotalSeconds();
        for (int i = 0; i < starts.length; i++) {
            offsets[i + 1] = changes.get(i).getOffsetAfter().getTotalSeconds();
            starts[i] = changes.get(i).toEpochSecond() + Math.min(offsets[i], offsets[i + 1]);
            ends[i] = changes.get(i).toEpochSecond() + Math.max(offsets[i], offsets[i + 1]);
        }
    }

    long toUtc(long localSecond) {
        if (starts.length == 0) {
            return localSecond - offsets[0];
        }
        long folded = localSecond < RULES_SETTLED ? localSecond : RULES_SETTLED + (localSecond - RULES_SETTLED) % CYCLE;
        int found = Arrays.binarySearch(starts, folded);
        int begun = found >= 0 ? found + 1 : -found - 1;
        return begun > 0 && folded < ends[begun - 1] ? NO_SINGLE_INSTANT : localSecond - offsets[begun];
    }

    UnreadableValue fault() {
        return new UnreadableValue(
                "is a time that the clocks of the database's zone, " + zone + ", skip or repeat", AS_LOCAL_TIMES);
    }

    private static ZoneId parse(String name) {
        Matcher offset = OFFSET.matcher(name);
        try {
            if (offset.matches()) {
                int sign = offset.group(1).equals("-") ? -1 : 1;
                return ZoneOffset.ofHoursMinutes(
                        sign * Integer.parseInt(offset.group(2)), sign * Integer.parseInt(offset.group(3)));
            }
            return switch (name.toUpperCase(Locale.ROOT)) {
                // The JDK leaves these three fixed zones out of its list.
                case "EST" -> ZoneOffset.ofHours(-5);
                case "MST" -> ZoneOffset.ofHours(-7);
                case "HST" -> ZoneOffset.ofHours(-10);
                default ->
                    ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                            .filter(name::equalsIgnoreCase)
                            .findAny()
                            .orElse(name));
            };
        } catch (DateTimeException e) {
            throw Refusal.of(Reason.UNSUPPORTED, "the database time zone '" + name + "' is not known", AS_LOCAL_TIMES);
        }
    }
}
