package io.github.unrman.decoder.survey;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.row.DeletedRows;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.RowScan;
import io.github.unrman.decoder.scan.ScanAudit;
import io.github.unrman.decoder.scan.ScanCounts;
import io.github.unrman.decoder.scan.ScanPart;
import io.github.unrman.decoder.segment.Census;
import io.github.unrman.decoder.segment.SegmentMapper;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lists the segments of some datafiles, counting each table's rows and guessing its columns. */
public record SegmentSurvey(BlockSource blocks, ReadOptions options) {

    public List<SegmentSummary> segments(List<Datafile> files) {
        Census census = Census.take(blocks, files, id -> true, options.threads());
        // Someone who gives no wallet may want just the clear tablespaces.
        if (blocks.decryption() != null || census.headers().isEmpty()) {
            census.requireNoneEncrypted(blocks);
        }
        SegmentMapper mapper = new SegmentMapper(blocks, census);
        List<SegmentSummary> segments = new ArrayList<>(OrderedWork.map(
                FoundSegment.among(census, blocks, files), options.threads(), found -> summarize(found, mapper)));
        census.encryptedFiles().forEach(file -> segments.add(hiddenIn(file, files)));
        return segments;
    }

    private static SegmentSummary hiddenIn(Datafile file, List<Datafile> files) {
        return new SegmentSummary(
                0,
                SegmentSummary.Kind.ENCRYPTED,
                file.number(),
                file.header().tablespaceName(),
                file.header().blocks(),
                0,
                List.of(),
                false,
                "its segments are encrypted, and no wallet was given",
                new SegmentRef(Tablespace.presumed(file, files), 0, 0));
    }

    private SegmentSummary summarize(FoundSegment found, SegmentMapper mapper) {
        SegmentSummary.Kind kind = found.kind(blocks);
        FileHeader file = found.file().header();
        ValueSampler sampler = new ValueSampler(Objects.requireNonNullElse(options.charset(), OracleCharset.AL32UTF8));
        Census.Header header = found.header();
        long size = header == null ? 0 : header.content().blockCount();
        String remark = found.live()
                ? null
                : (header == null ? "truncated, purged or its header lost" : "purged") + "; only a salvage reads it";
        try {
            if (kind == SegmentSummary.Kind.TABLE) {

                List<ScanPart> parts = ScanPart.only(mapper.map(found.segment(), false));
                RowScan scan = scan(parts, file, options.deleted());
                size = Math.max(size, scan.bytes() / file.blockSize());
                boolean[] anyDeleted = {false};
                ScanCounts counts = scan.run(
                        blocks,
                        List.of(sampler.request(true)),
                        block -> anyDeleted[0] = anyDeleted[0] || DeletedRows.anyIn(block));
                // One list of columns must serve the live rows and the deleted ones, which may be all that is left.
                if (options.deleted() || anyDeleted[0]) {
                    scan(parts, file, !options.deleted()).run(blocks, List.of(sampler.request(false)), block -> {});
                }
                List<String> damage = ScanAudit.of(scan, List.of(counts)).damage();
                remark = remark == null && !damage.isEmpty() ? damage.get(0) : remark;
            }
        } catch (Refusal e) {
            e.throwUnless(Refusal.Kind.INPUT);
            remark = e.problem();
        }
        return new SegmentSummary(
                found.objectId(),
                kind,
                file.number(),
                file.tablespaceName(),
                size,
                sampler.rows(),
                sampler.columns(),
                found.live(),
                remark,
                found.segment());
    }

    private RowScan scan(List<ScanPart> parts, FileHeader file, boolean deleted) {
        return RowScan.of(parts, file.checkpoint(), null, new ReadOptions(true, true, deleted, options.charset(), 1));
    }
}
