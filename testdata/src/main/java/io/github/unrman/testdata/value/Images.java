package io.github.unrman.testdata.value;

import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import oracle.sql.VECTOR;
import oracle.sql.json.OracleJsonFactory;
import oracle.sql.json.OracleJsonGenerator;
import oracle.sql.json.OracleJsonValue;

/** The packed forms of JSON, VECTOR and BFILE values. */
final class Images {
    private static final OracleJsonFactory JSON = new OracleJsonFactory();

    private Images() {}

    static byte[] oson(Object value) {
        ByteArrayOutputStream image = new ByteArrayOutputStream();
        try (OracleJsonGenerator generator = JSON.createJsonBinaryGenerator(image)) {
            generator.write(
                    value instanceof String text
                            ? JSON.createJsonTextValue(new StringReader(text))
                            : (OracleJsonValue) value);
        }
        return image.toByteArray();
    }

    static byte[] vector(Object value) throws SQLException {
        if (value instanceof float[]) {
            return VECTOR.ofFloat32Values(value).getBytes();
        }
        if (value instanceof double[]) {
            return VECTOR.ofFloat64Values(value).getBytes();
        }
        return (value instanceof byte[] ? VECTOR.ofInt8Values(value) : VECTOR.ofBinaryValues(value)).getBytes();
    }

    /** A locator header with no LOB id, then the directory and the file name. */
    static byte[] bfile(String path, OracleCharset charset) {
        int slash = path.indexOf('/');
        byte[] directory = charset.encode(path.substring(0, slash));
        byte[] name = charset.encode(path.substring(slash + 1));
        ByteBuffer locator = ByteBuffer.allocate(20 + directory.length + name.length);
        locator.putShort((short) (locator.capacity() - 2)).putShort((short) 1).putInt(0x08080000);
        locator.putShort((short) 1).position(16);
        locator.putShort((short) directory.length).put(directory);
        return locator.putShort((short) name.length).put(name).array();
    }
}
