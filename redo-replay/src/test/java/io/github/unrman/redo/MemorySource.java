package io.github.unrman.redo;

import io.github.unrman.model.Source;

record MemorySource(String name, byte[] bytes) implements Source {
    @Override
    public long size() {
        return bytes.length;
    }

    @Override
    public String identity() {
        return name;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        System.arraycopy(bytes, (int) position, into, offset, length);
    }
}
