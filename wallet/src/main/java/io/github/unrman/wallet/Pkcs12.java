package io.github.unrman.wallet;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.ASN1UTF8String;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.AuthenticatedSafe;
import org.bouncycastle.asn1.pkcs.ContentInfo;
import org.bouncycastle.asn1.pkcs.EncryptedData;
import org.bouncycastle.asn1.pkcs.MacData;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PBKDF2Params;
import org.bouncycastle.asn1.pkcs.PKCS12PBEParams;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.Pfx;
import org.bouncycastle.asn1.pkcs.SafeBag;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.X509ObjectIdentifiers;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.PBEParametersGenerator;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.generators.PKCS12ParametersGenerator;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/** A PKCS#12 file with Oracle's secret bags, which Java's own key store cannot load. */
final class Pkcs12 {
    /** Over all of a file's key derivations. Oracle's take 10,000 each. */
    static final int MAX_ROUNDS = 2_000_000;

    private static final ASN1ObjectIdentifier ORACLE_SECRET = new ASN1ObjectIdentifier("1.2.840.113549.1.16.12.12");

    private final MacData mac;
    private final byte[] content;
    private int roundsLeft = MAX_ROUNDS;

    Pkcs12(byte[] file) throws IOException {
        Pfx pfx = Pfx.getInstance(ASN1Primitive.fromByteArray(file));
        mac = pfx.getMacData();
        content = octets(pfx.getAuthSafe().getContent());
        if (mac == null) {
            throw Refusal.of(Reason.UNSUPPORTED, "it has no MAC, unlike every wallet");
        }
    }

    Map<String, String> secrets(char[] password, Refusal ifMacFails) throws IOException, GeneralSecurityException {
        if (!macHolds(password)) {
            throw ifMacFails;
        }
        Map<String, String> secrets = new LinkedHashMap<>();
        for (ContentInfo part : AuthenticatedSafe.getInstance(ASN1Primitive.fromByteArray(content))
                .getContentInfo()) {
            addSecrets(
                    part.getContentType().equals(PKCSObjectIdentifiers.encryptedData)
                            ? decrypt(EncryptedData.getInstance(part.getContent()), password)
                            : octets(part.getContent()),
                    secrets);
        }
        return secrets;
    }

    /** Private keys and certificates may lie among the secrets. */
    private static void addSecrets(byte[] bags, Map<String, String> secrets) throws IOException {
        for (ASN1Encodable each : ASN1Sequence.getInstance(ASN1Primitive.fromByteArray(bags))) {
            SafeBag bag = SafeBag.getInstance(each);
            if (bag.getBagId().equals(PKCSObjectIdentifiers.secretBag)) {
                ASN1Sequence secret = ASN1Sequence.getInstance(bag.getBagValue());
                if (ORACLE_SECRET.equals(secret.getObjectAt(0))) {
                    ASN1Sequence entry =
                            ASN1Sequence.getInstance(ASN1TaggedObject.getInstance(secret.getObjectAt(1)), true);
                    secrets.put(text(entry.getObjectAt(0)), text(entry.getObjectAt(1)));
                }
            }
        }
    }

    private boolean macHolds(char[] password) {
        AlgorithmIdentifier algorithm = mac.getMac().getAlgorithmId();
        PBEParametersGenerator keys = new PKCS12ParametersGenerator(digest(algorithm));
        keys.init(
                PBEParametersGenerator.PKCS12PasswordToBytes(password), mac.getSalt(), spend(mac.getIterationCount()));
        HMac hmac = new HMac(digest(algorithm));
        hmac.init(keys.generateDerivedMacParameters(hmac.getMacSize() * Byte.SIZE));
        hmac.update(content, 0, content.length);
        byte[] computed = new byte[hmac.getMacSize()];
        hmac.doFinal(computed, 0);
        return MessageDigest.isEqual(computed, mac.getMac().getDigest());
    }

    private byte[] decrypt(EncryptedData data, char[] password) throws GeneralSecurityException {
        AlgorithmIdentifier scheme = data.getEncryptionAlgorithm();
        byte[] encrypted = data.getContent().getOctets();
        if (scheme.getAlgorithm().equals(PKCSObjectIdentifiers.pbeWithSHAAnd3_KeyTripleDES_CBC)) {
            PKCS12PBEParams given = PKCS12PBEParams.getInstance(scheme.getParameters());
            PBEParametersGenerator keys = new PKCS12ParametersGenerator(new SHA1Digest());
            keys.init(
                    PBEParametersGenerator.PKCS12PasswordToBytes(password),
                    given.getIV(),
                    spend(given.getIterations()));
            ParametersWithIV derived = (ParametersWithIV) keys.generateDerivedParameters(192, 64);
            return decrypt("DESede", derived.getParameters(), derived.getIV(), encrypted);
        }
        require(scheme.getAlgorithm(), PKCSObjectIdentifiers.id_PBES2);
        PBES2Parameters parts = PBES2Parameters.getInstance(scheme.getParameters());
        require(parts.getKeyDerivationFunc().getAlgorithm(), PKCSObjectIdentifiers.id_PBKDF2);
        require(parts.getEncryptionScheme().getAlgorithm(), NISTObjectIdentifiers.id_aes256_CBC);
        PBKDF2Params given =
                PBKDF2Params.getInstance(parts.getKeyDerivationFunc().getParameters());
        PBEParametersGenerator keys = new PKCS5S2ParametersGenerator(digest(given.getPrf()));
        keys.init(
                PBEParametersGenerator.PKCS5PasswordToUTF8Bytes(password),
                given.getSalt(),
                spend(given.getIterationCount()));
        return decrypt(
                "AES",
                keys.generateDerivedParameters(256),
                octets(parts.getEncryptionScheme().getParameters()),
                encrypted);
    }

    private static byte[] decrypt(String algorithm, CipherParameters key, byte[] iv, byte[] encrypted)
            throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance(algorithm + "/CBC/PKCS5Padding");
        cipher.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(((KeyParameter) key).getKey(), algorithm),
                new IvParameterSpec(iv));
        return cipher.doFinal(encrypted);
    }

    private int spend(BigInteger rounds) {
        if (rounds.signum() <= 0 || rounds.compareTo(BigInteger.valueOf(roundsLeft)) > 0) {
            throw Refusal.of(Reason.LIMIT_EXCEEDED, "its keys must be derived in 1 to 2,000,000 rounds, and are not");
        }
        roundsLeft -= rounds.intValue();
        return rounds.intValue();
    }

    /** By its own id, or by that of its HMAC. */
    private static Digest digest(AlgorithmIdentifier algorithm) {
        ASN1ObjectIdentifier id = algorithm.getAlgorithm();
        if (id.equals(X509ObjectIdentifiers.id_SHA1) || id.equals(PKCSObjectIdentifiers.id_hmacWithSHA1)) {
            return new SHA1Digest();
        }
        if (id.equals(NISTObjectIdentifiers.id_sha256) || id.equals(PKCSObjectIdentifiers.id_hmacWithSHA256)) {
            return new SHA256Digest();
        }
        if (id.equals(NISTObjectIdentifiers.id_sha512) || id.equals(PKCSObjectIdentifiers.id_hmacWithSHA512)) {
            return new SHA512Digest();
        }
        throw unknown(id);
    }

    private static void require(ASN1ObjectIdentifier algorithm, ASN1ObjectIdentifier known) {
        if (!algorithm.equals(known)) {
            throw unknown(algorithm);
        }
    }

    private static Refusal unknown(ASN1ObjectIdentifier algorithm) {
        return Refusal.of(
                Reason.UNSUPPORTED, "it is protected with the algorithm " + algorithm + ", which is not read");
    }

    private static byte[] octets(ASN1Encodable value) {
        return ASN1OctetString.getInstance(value).getOctets();
    }

    private static String text(ASN1Encodable value) {
        return ASN1UTF8String.getInstance(value).getString();
    }
}
