package io.github.unrman.parquet;

/** What the columns of one encoder use in turn. Nothing in it carries meaning from one page to the next. */
final class Workspace {
    final DeltaEncoder delta = new DeltaEncoder();
    final Thrift thrift = new Thrift();
    final ByteSink body = new ByteSink();
    final long[] keys = new long[ChunkDictionary.STEP];
    final PageStore store = new PageStore();
    final PageCompressor compressor;

    private char[] ids = new char[0];

    Workspace(PageCodec compression) {
        compressor = new PageCompressor(compression);
    }

    char[] ids(int count) {
        if (count + HybridEncoder.GROUP > ids.length) {
            ids = new char[PageValues.grown(ids.length, count + HybridEncoder.GROUP)];
        }
        return ids;
    }
}
