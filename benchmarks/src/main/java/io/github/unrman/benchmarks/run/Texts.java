package io.github.unrman.benchmarks.run;

import java.util.SplittableRandom;

/** Made-up text in which, as in a language, a few words are common and most are rare. */
final class Texts {
    static final Texts ASCII = new Texts("etaoinshrdlucmfwypvbgk");
    static final Texts WESTERN = new Texts("etaoinsréhdluècmüfßàçñ");
    static final Texts JAPANESE = new Texts("のにはをたがでてとしれさ日本人年大中会東京電車");

    private static final int VOCABULARY = 4096;

    private final String[] words = new String[VOCABULARY];

    private Texts(String letters) {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < words.length; i++) {
            StringBuilder word = new StringBuilder();
            for (int left = random.nextInt(2, 10); left > 0; left--) {
                word.append(letters.charAt(random.nextInt(1 + random.nextInt(letters.length()))));
            }
            words[i] = word.toString();
        }
    }

    /** Between half and all of this many characters. */
    String upTo(int characters, SplittableRandom random) {
        int length = random.nextInt(characters / 2, characters + 1);
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(words[(int) Math.pow(VOCABULARY, random.nextDouble())]).append(' ');
        }
        return text.substring(0, length);
    }
}
