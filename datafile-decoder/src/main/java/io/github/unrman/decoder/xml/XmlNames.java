package io.github.unrman.decoder.xml;

import java.util.regex.Pattern;

/** Keeps markup out of names. The ranges are those of XML 1.0, fifth edition, section 2.3. */
final class XmlNames {
    private static final String FIRST =
            "A-Za-z_\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u02FF\\u0370-\\u037D\\u037F-\\u1FFF"
                    + "\\u200C\\u200D\\u2070-\\u218F\\u2C00-\\u2FEF\\u3001-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFFD\\x{10000}-\\x{EFFFF}";
    private static final String LATER = FIRST + "0-9.\\-\\u00B7\\u0300-\\u036F\\u203F\\u2040";
    private static final Pattern WITHOUT_COLON = Pattern.compile("[" + FIRST + "][" + LATER + "]*+");
    private static final Pattern ANY = Pattern.compile("[:" + FIRST + "][:" + LATER + "]*+");

    private XmlNames() {}

    /** A prefix or a local name. */
    static String part(String name) {
        return checked(name, WITHOUT_COLON);
    }

    static String whole(String name) {
        return checked(name, ANY);
    }

    private static String checked(String name, Pattern form) {
        BinaryXml.require(form.matcher(name).matches(), "has a name that XML does not allow");
        return name;
    }
}
