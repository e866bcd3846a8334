package io.github.unrman.testdata.database;

/** The releases whose dictionary layouts are known. */
public enum Release {
    V11_2("11.2", 0x0B200400),
    V18C("18c", 0x12000000),
    V23AI("23ai", 0x17060000);

    final String label;
    final int compatible;

    Release(String label, int compatible) {
        this.label = label;
        this.compatible = compatible;
    }
}
