package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.Tablespace;
import java.io.Serializable;
import java.util.List;

/**
 * Where a table's LOBs may be when no dictionary says. A LOB's id, which its pages and index entries carry, decides.
 *
 * @param home the table's own tablespace
 * @param indexes the LOB indexes among the sources; each is in the tablespace of its LOB segment
 */
public record LobCandidates(Tablespace home, List<SegmentRef> indexes) implements Serializable {}
