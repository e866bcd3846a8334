package io.github.unrman.benchmarks.run;

/**
 * What a ratio must reach and what it aims for. NaN stands for no figure.
 *
 * @param atMost whether the ratio is ours over the other's, and better when lower; otherwise it is a speed-up
 */
record Target(boolean atMost, double must, double aim) {
    static final double NONE = Double.NaN;

    /** How many times as long we take, with nothing to reach. */
    static final Target REPORTED = timesAsMuch(NONE, NONE);

    static Target timesFaster(double must, double aim) {
        return new Target(false, must, aim);
    }

    static Target timesAsMuch(double must, double aim) {
        return new Target(true, must, aim);
    }

    double ratio(double ours, double theirs) {
        return atMost ? ours / theirs : theirs / ours;
    }

    boolean isMissedBy(double ratio) {
        return atMost ? ratio > must : ratio < must;
    }

    String verdict(double ratio) {
        if (isMissedBy(ratio)) {
            return "MISSED";
        }
        if (atMost ? ratio <= aim : ratio >= aim) {
            return "aim met";
        }
        return Double.isNaN(must) ? "" : "reached";
    }

    String text(double figure) {
        return Double.isNaN(figure) ? "" : (atMost ? "<= " : "") + figure + "x";
    }
}
