package io.github.unrman.wallet;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.tde.MasterKey;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.ContentInfo;
import org.bouncycastle.asn1.pkcs.EncryptedData;
import org.bouncycastle.asn1.pkcs.EncryptionScheme;
import org.bouncycastle.asn1.pkcs.KeyDerivationFunc;
import org.bouncycastle.asn1.pkcs.MacData;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PBKDF2Params;
import org.bouncycastle.asn1.pkcs.PKCS12PBEParams;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.Pfx;
import org.bouncycastle.asn1.pkcs.SafeBag;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.bouncycastle.asn1.x509.X509ObjectIdentifiers;
import org.bouncycastle.crypto.PBEParametersGenerator;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.generators.PKCS12ParametersGenerator;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/**
 * A Jazzer target. The input edits one layer of a valid wallet of our own, and the layers around it are then sealed again
 * with its password, so that the MAC does not stop it. Keys take one round.
 */
public final class WalletFuzzer {
    private static final char[] PASSWORD = MasterKey.PASSWORD.toCharArray();
    private static final byte[] SALT = new byte[16];
    private static final byte[] SSO_HEADER = Arrays.copyOf(MasterKey.walletOf19("sso"), 45);

    private WalletFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException, GeneralSecurityException {
        int layer = input.length == 0 ? 0 : input[0] & 3;
        byte[] bags = edited(bags(), layer == 0, input);
        byte[] parts = new DERSequence(new ASN1Encodable[] {aes(bags), tripleDes(bags)}).getEncoded();
        byte[] file = edited(sealed(edited(parts, layer == 1, input)), layer == 2, input);
        if (layer == 3) {
            byte[] sso = Arrays.copyOf(SSO_HEADER, SSO_HEADER.length + file.length);
            System.arraycopy(file, 0, sso, SSO_HEADER.length, file.length);
            file = edited(sso, true, input);
        }
        try {
            if (WalletFile.secrets(file, () -> PASSWORD).size() != 1 && input.length == 0) {
                throw new AssertionError("the seed has one entry");
            }
        } catch (Refusal refusal) {
            if (input.length == 0 || refusal.kind() != Refusal.Kind.INPUT) {
                throw refusal;
            }
        }
    }

    /** After its first byte the input is a list of places and values, or else the whole layer. */
    private static byte[] edited(byte[] valid, boolean chosen, byte[] input) {
        if (chosen && input.length > 0 && input[0] < 0) {
            return Arrays.copyOfRange(input, 1, input.length);
        }
        for (int at = 1; chosen && at + 2 < input.length; at += 3) {
            valid[((input[at] & 0xFF) << 8 | (input[at + 1] & 0xFF)) % valid.length] = input[at + 2];
        }
        return valid;
    }

    private static byte[] bags() throws IOException {
        ASN1Encodable entry =
                new DERSequence(new ASN1Encodable[] {new DERUTF8String("NAME"), new DERUTF8String("value")});
        ASN1Encodable secret = new DERSequence(new ASN1Encodable[] {
            new ASN1ObjectIdentifier("1.2.840.113549.1.16.12.12"), new DERTaggedObject(0, entry)
        });
        return new DERSequence(new SafeBag(PKCSObjectIdentifiers.secretBag, secret)).getEncoded();
    }

    private static ContentInfo aes(byte[] bags) throws GeneralSecurityException {
        PBEParametersGenerator keys = new PKCS5S2ParametersGenerator();
        keys.init(PBEParametersGenerator.PKCS5PasswordToUTF8Bytes(PASSWORD), SALT, 1);
        ASN1Encodable scheme = new PBES2Parameters(
                new KeyDerivationFunc(PKCSObjectIdentifiers.id_PBKDF2, new PBKDF2Params(SALT, 1)),
                new EncryptionScheme(NISTObjectIdentifiers.id_aes256_CBC, new DEROctetString(SALT)));
        return encrypted(
                new AlgorithmIdentifier(PKCSObjectIdentifiers.id_PBES2, scheme),
                "AES",
                new ParametersWithIV(keys.generateDerivedParameters(256), SALT),
                bags);
    }

    private static ContentInfo tripleDes(byte[] bags) throws GeneralSecurityException {
        return encrypted(
                new AlgorithmIdentifier(
                        PKCSObjectIdentifiers.pbeWithSHAAnd3_KeyTripleDES_CBC, new PKCS12PBEParams(SALT, 1)),
                "DESede",
                (ParametersWithIV) pkcs12Keys().generateDerivedParameters(192, 64),
                bags);
    }

    private static ContentInfo encrypted(AlgorithmIdentifier scheme, String name, ParametersWithIV key, byte[] bags)
            throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance(name + "/CBC/PKCS5Padding");
        cipher.init(
                Cipher.ENCRYPT_MODE,
                new SecretKeySpec(((KeyParameter) key.getParameters()).getKey(), name),
                new IvParameterSpec(key.getIV()));
        return new ContentInfo(
                PKCSObjectIdentifiers.encryptedData,
                new EncryptedData(PKCSObjectIdentifiers.data, scheme, new DEROctetString(cipher.doFinal(bags))));
    }

    private static byte[] sealed(byte[] parts) throws IOException, GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA1");
        mac.init(new SecretKeySpec(
                ((KeyParameter) pkcs12Keys().generateDerivedMacParameters(160)).getKey(), "HmacSHA1"));
        DigestInfo digest = new DigestInfo(new AlgorithmIdentifier(X509ObjectIdentifiers.id_SHA1), mac.doFinal(parts));
        return new Pfx(
                        new ContentInfo(PKCSObjectIdentifiers.data, new DEROctetString(parts)),
                        new MacData(digest, SALT, 1))
                .getEncoded();
    }

    private static PBEParametersGenerator pkcs12Keys() {
        PBEParametersGenerator keys = new PKCS12ParametersGenerator(new SHA1Digest());
        keys.init(PBEParametersGenerator.PKCS12PasswordToBytes(PASSWORD), SALT, 1);
        return keys;
    }
}
