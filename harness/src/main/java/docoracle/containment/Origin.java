package docoracle.containment;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/**
 * The jar or folder that a class file lies in.
 *
 * @param manifest null for a folder, and for a jar that has none
 */
record Origin(URL location, Manifest manifest) {
    /** The path is that of the class file within its jar or folder. */
    static Origin of(URL classFile, String path) throws IOException {
        if (classFile.openConnection() instanceof JarURLConnection jar) {
            return new Origin(jar.getJarFileURL(), jar.getManifest());
        }
        return new Origin(folderOf(classFile.toString(), path), null);
    }

    /** The URL has the path in an encoded form, with as many slashes. */
    private static URL folderOf(String url, String path) throws MalformedURLException {
        int end = url.length();
        for (int parts = path.split("/").length; parts > 0; parts--) {
            end = url.lastIndexOf('/', end - 1);
        }
        return URI.create(url.substring(0, end + 1)).toURL();
    }

    /** With no signers, or the JVM would refuse the generated classes in the same packages. */
    CodeSource codeSource() {
        return new CodeSource(location, (CodeSigner[]) null);
    }

    /** What the manifest says of a package, in that package's section or else in the main one; or null. */
    String attribute(String packageName, Attributes.Name name) {
        if (manifest == null) {
            return null;
        }
        Attributes section = manifest.getAttributes(packageName.replace('.', '/') + "/");
        String own = section == null ? null : section.getValue(name);
        return own != null ? own : manifest.getMainAttributes().getValue(name);
    }
}
