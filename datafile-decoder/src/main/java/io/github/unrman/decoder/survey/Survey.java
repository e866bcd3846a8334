package io.github.unrman.decoder.survey;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.RowScan;
import io.github.unrman.decoder.scan.ScanAudit;
import io.github.unrman.decoder.scan.ScanPart;
import io.github.unrman.decoder.scan.ScanTally;
import io.github.unrman.decoder.segment.Census;
import io.github.unrman.decoder.segment.SegmentMapper;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.Objects;

/** Lists the segments of some datafiles, counting each table's rows and guessing its columns. */
public final class Survey {
    private final BlockSource blocks;
    private final ReadOptions options;

    public Survey(BlockSource blocks, ReadOptions options) {
        this.blocks = blocks;
        this.options = options;
    }

    public List<SegmentSummary> segments(List<Datafile> files) {
        Census census = Census.take(blocks, files, id -> true, options.threads());
        SegmentMapper mapper = new SegmentMapper(blocks, census);
        return OrderedWork.map(
                FoundSegment.among(census, blocks, files), options.threads(), found -> summarize(found, mapper));
    }

    private SegmentSummary summarize(FoundSegment found, SegmentMapper mapper) {
        SegmentSummary.Kind kind = found.kind(blocks);
        FileHeader file = found.file().header();
        Sampler sampler = new Sampler(Objects.requireNonNullElse(options.charset(), OracleCharset.AL32UTF8));
        Census.Header header = found.header();
        long size = header == null ? 0 : header.content().blockCount();
        String remark = found.live()
                ? null
                : (header == null ? "truncated, purged or its header lost" : "purged") + "; read it with --salvage";
        try {
            if (kind == SegmentSummary.Kind.TABLE) {
                ReadOptions lenient = new ReadOptions(true, true, options.deleted(), options.charset(), 1);
                RowScan scan = new RowScan(
                        ScanPart.only(mapper.map(found.segment(), false)), null, file.checkpoint(), null, lenient);
                size = Math.max(size, scan.bytes() / file.blockSize());
                ScanTally tally = scan.run(blocks, List.of(sampler.request()), block -> {});
                List<String> damage = ScanAudit.of(scan, List.of(tally)).damage();
                remark = remark == null && !damage.isEmpty() ? damage.get(0) : remark;
            }
        } catch (Refusal e) {
            if (e.kind() != Refusal.Kind.INPUT) {
                throw e;
            }
            remark = e.getMessage();
        }
        return new SegmentSummary(
                found.objectId(),
                kind,
                file.number(),
                file.tablespaceName(),
                size,
                size * file.blockSize(),
                sampler.rows(),
                sampler.columns(),
                found.live(),
                remark,
                found.segment());
    }
}
