package docoracle.guard;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The methods of one name through which Java code reaches outside the JVM. Wherever the JDK has one that all
 * platforms share, that is the one.
 *
 * @param owner a class, or with a star, the classes of {@code sun.nio.fs} whose names hold the rest
 * @param isInEveryJdk whether a JDK that lacks it must have another way out, and so cannot be guarded
 */
record Entrance(String owner, String method, Deed deed, boolean isInEveryJdk) {
    private static final String FILE_SYSTEMS = "sun/nio/fs/";
    private static final String FILE = "java/io/File";
    private static final String PROVIDERS = "*FileSystemProvider";

    static final List<Entrance> ALL = new ArrayList<>();
    private static final Set<String> OWNERS = new HashSet<>();

    static {
        always(FILE, Deed.LOOK, "exists isDirectory isFile isHidden canRead canWrite canExecute lastModified length");
        always(FILE, Deed.LOOK, "getTotalSpace getFreeSpace getUsableSpace getCanonicalPath");
        always(FILE, Deed.READ, "normalizedList");
        always(FILE, Deed.CREATE, "createNewFile");
        always(FILE, Deed.MAKE_FOLDER, "mkdir");
        always(FILE, Deed.DELETE, "delete");
        always(FILE, Deed.MOVE, "renameTo");
        always(FILE, Deed.SET_ATTRIBUTE, "setLastModified setReadOnly setWritable setReadable setExecutable");
        always("java/io/File$TempDirectory", Deed.CREATE_TEMPORARY, "generateFile");
        always("java/io/FileInputStream", Deed.READ, "open");
        always("java/io/FileOutputStream", Deed.OPEN_OUTPUT, "open");
        always("java/io/RandomAccessFile", Deed.OPEN_RANDOM_ACCESS, "open");

        always(PROVIDERS, Deed.LOOK, "checkAccess readAttributes getFileAttributeView getFileStore readSymbolicLink");
        maybe(PROVIDERS, Deed.LOOK, "exists isDirectory isRegularFile isReadable isWritable isExecutable");
        maybe(PROVIDERS, Deed.LOOK, "readAttributesIfExists");
        maybe("*WindowsFileSystemProvider", Deed.LOOK, "isHidden");
        always(PROVIDERS, Deed.COMPARE, "isSameFile");
        always(PROVIDERS, Deed.READ, "newDirectoryStream");
        always(PROVIDERS, Deed.OPEN_CHANNEL, "newByteChannel newFileChannel newAsynchronousFileChannel");
        always(PROVIDERS, Deed.MAKE_FOLDER, "createDirectory");
        always(PROVIDERS, Deed.DELETE, "delete deleteIfExists");
        always(PROVIDERS, Deed.MOVE, "move createLink");
        always(PROVIDERS, Deed.COPY, "copy");
        always(PROVIDERS, Deed.LINK_SYMBOLICALLY, "createSymbolicLink");
        maybe("sun/nio/fs/UnixPath", Deed.LOOK, "toRealPath toUri register");
        maybe("sun/nio/fs/WindowsPath", Deed.LOOK, "toRealPath toUri register");
        maybe("*View", Deed.SET_ATTRIBUTE, "setTimes setPermissions setMode setOwner setOwners setGroup setAcl");
        maybe("*View", Deed.SET_ATTRIBUTE, "setReadOnly setHidden setArchive setSystem write delete");
        maybe("sun/nio/fs/UnixNativeDispatcher", Deed.ASK_FOR_OPEN_FOLDERS, "openatSupported");
        maybe("sun/nio/fs/UnixSecureDirectoryStream", Deed.REACH_OUT, "newByteChannel deleteFile deleteDirectory move");
        maybe("sun/nio/fs/UnixUserPrincipals", Deed.LOOK_UP, "fromUid fromGid lookupName");

        always("sun/nio/ch/Net", Deed.OPEN_SOCKET, "socket serverSocket");
        always("sun/nio/ch/UnixDomainSockets", Deed.OPEN_SOCKET, "socket");
        maybe("sun/nio/ch/sctp/SctpNet", Deed.REACH_OUT, "socket");
        maybe("java/net/AbstractPlainSocketImpl", Deed.OPEN_SOCKET, "create");
        maybe("java/net/AbstractPlainDatagramSocketImpl", Deed.REACH_OUT, "create");
        always("java/net/InetAddress", Deed.LOOK_UP, "getAddressesFromNameService getHostFromNameService getLocalHost");
        always("java/net/InetAddress", Deed.OPEN_SOCKET, "isReachable");
        maybe("java/net/NetworkInterface", Deed.LIST_INTERFACES, "getNetworkInterfaces networkInterfaces");
        maybe("java/net/NetworkInterface", Deed.LIST_INTERFACES, "getByName getByIndex getByInetAddress");

        always("java/lang/ProcessImpl", Deed.REACH_OUT, "start");
        always("java/lang/ProcessHandleImpl", Deed.REACH_OUT, "destroyProcess");
        maybe("com/sun/tools/attach/VirtualMachine", Deed.REACH_OUT, "attach");
        always("java/lang/Runtime", Deed.LOAD_LIBRARY, "load0 loadLibrary0");
        maybe("java/lang/foreign/Linker", Deed.CALL_NATIVE_CODE, "nativeLinker");
        maybe("java/lang/foreign/SymbolLookup", Deed.CALL_NATIVE_CODE, "libraryLookup");
        maybe("jdk/incubator/foreign/CLinker", Deed.CALL_NATIVE_CODE, "getInstance");

        maybe("java/awt/Desktop", Deed.USE_DESKTOP, "getDesktop");
        maybe("java/util/prefs/FileSystemPreferences", Deed.USE_DESKTOP, "lockFile");
        maybe("java/util/prefs/WindowsPreferences", Deed.USE_DESKTOP, "putSpi removeSpi removeNodeSpi childSpi");
        maybe("java/util/prefs/MacOSXPreferences", Deed.USE_DESKTOP, "putSpi removeSpi removeNodeSpi childSpi");

        for (Entrance entrance : ALL) {
            OWNERS.add(entrance.owner);
        }
    }

    private static void always(String owner, Deed deed, String methods) {
        for (String method : methods.split(" ")) {
            ALL.add(new Entrance(owner, method, deed, true));
        }
    }

    private static void maybe(String owner, Deed deed, String methods) {
        for (String method : methods.split(" ")) {
            ALL.add(new Entrance(owner, method, deed, false));
        }
    }

    /** It allocates nothing, since a class may load while a call has filled the heap. */
    static boolean mayBeIn(String className) {
        return OWNERS.contains(className) || className.startsWith(FILE_SYSTEMS);
    }

    /** It runs as classes load, so it uses no lambda, which would load more. */
    static List<Entrance> of(String className) {
        boolean mayBeInFamily = className.startsWith(FILE_SYSTEMS);
        List<Entrance> own = new ArrayList<>();
        for (Entrance entrance : ALL) {
            if (entrance.owner.equals(className)
                    || mayBeInFamily && entrance.isFamily() && className.contains(entrance.owner.substring(1))) {
                own.add(entrance);
            }
        }
        return own;
    }

    boolean isFamily() {
        return owner.startsWith("*");
    }

    String name() {
        return owner + "." + method;
    }
}
