package io.github.unrman.decoder.guess;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.LobLocator;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.VectorImage;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.OracleType.VectorFormat;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Locators. What lies within them tells JSON and VECTOR from BLOB. A locator is never passed off as RAW. */
final class LobEvidence implements Evidence {
    private final OracleCharset charset;
    private final TrialDecoder json = new TrialDecoder(Kind.JSON, OracleCharset.AL32UTF8);
    private final Map<OracleCharset, TrialDecoder> texts = new EnumMap<>(OracleCharset.class);
    private final Set<VectorFormat> formats = EnumSet.noneOf(VectorFormat.class);
    private boolean allText = true;
    private boolean allNational = true;
    private boolean allJson = true;
    private boolean allVectors = true;
    private boolean anyContent;

    LobEvidence(OracleCharset charset) {
        this.charset = charset;
    }

    @Override
    public boolean admits(byte[] data, int offset, int length) {
        LobLocator locator = LobLocator.of(data, offset, length);
        if (!locator.isLocator()) {
            return false;
        }
        allText &= locator.isText();
        allNational &= locator.isNational();
        Block content = locator.contentInRow();
        if (content != null && content.size() > 0) {
            anyContent = true;
            allText = allText
                    && texts.computeIfAbsent(charsetOf(locator), key -> new TrialDecoder(Kind.CLOB, key))
                            .decodes(content);
            allJson = allJson && json.decodes(content);
            VectorFormat format = allVectors ? VectorImage.formatOf(data, content.offset(), content.size()) : null;
            allVectors = format != null;
            if (format != null) {
                formats.add(format);
            }
        }
        return true;
    }

    @Override
    public OracleType type() {
        if (allText) {
            return OracleType.of(allNational ? Kind.NCLOB : Kind.CLOB);
        }
        if (anyContent && allVectors && (formats.size() == 1 || !formats.contains(VectorFormat.BINARY))) {
            return OracleType.vector(formats.size() == 1 ? formats.iterator().next() : VectorFormat.FLOAT64);
        }
        return OracleType.of(anyContent && allJson ? Kind.JSON : Kind.BLOB);
    }

    private OracleCharset charsetOf(LobLocator locator) {
        return !locator.isUtf16()
                ? charset
                : locator.isLittleEndian() ? OracleCharset.AL16UTF16LE : OracleCharset.AL16UTF16;
    }
}
