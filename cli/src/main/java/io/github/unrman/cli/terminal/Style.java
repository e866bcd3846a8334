package io.github.unrman.cli.terminal;

/** How text stands out on a terminal. */
public enum Style {
    PLAIN(""),
    HEADING("1"),
    FAINT("2"),
    BAD("31"),
    WARNING("33");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    String paint(String safeText) {
        return this == PLAIN || safeText.isEmpty() ? safeText : "\033[" + code + "m" + safeText + "\033[0m";
    }
}
