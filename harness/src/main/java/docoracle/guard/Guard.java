package docoracle.guard;

import docoracle.guard.Bounds.Use;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.SocketException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** Decides each deed before the JDK does it. A refusal looks to the code as one by the system would. */
final class Guard implements BiPredicate<Integer, Object[]> {
    private static final Deed[] DEEDS = Deed.values();
    private static final String REFUSED = "Operation not permitted";
    /** The bit of a {@code RandomAccessFile}'s mode. */
    private static final int READ_AND_WRITE = 2;

    private final Bounds bounds;
    private final Sightings sightings;
    /** The JDK goes by this field of a {@code File}, whatever a subclass says. */
    private final Field pathOfFile;
    /** To decide, the guard looks at files itself. */
    private final ThreadLocal<boolean[]> isDeciding = ThreadLocal.withInitial(() -> new boolean[1]);

    Guard(Bounds bounds, Sightings sightings, Field pathOfFile) {
        this.bounds = bounds;
        this.sightings = sightings;
        this.pathOfFile = pathOfFile;
        pathOfFile.setAccessible(true);
        // A class that is first needed when a call has used up the stack would fail for good.
        test(question(Deed.OPEN_OUTPUT, true), new Object[] {null, bounds.folder + "/first", false});
        bounds.isHarmful(bounds.folder, Use.ADD);
    }

    /** One number, since that is easy for a hook to pass. */
    static int question(Deed deed, boolean failsQuietly) {
        return deed.ordinal() * 2 + (failsQuietly ? 1 : 0);
    }

    /** The values are the receiver, or null, and then the arguments. */
    @Override
    public boolean test(Integer question, Object[] values) {
        boolean[] isBusy = isDeciding.get();
        if (isBusy[0]) {
            return true;
        }
        isBusy[0] = true;
        try {
            Deed deed = DEEDS[question / 2];
            List<Path> paths = paths(deed, values);
            boolean isAllowed = paths == null || allows(deed, paths, values);
            if (!isAllowed && question % 2 == 0) {
                Guard.<RuntimeException>raise(refusal(deed, paths));
            }
            return isAllowed;
        } finally {
            isBusy[0] = false;
        }
    }

    private boolean allows(Deed deed, List<Path> paths, Object[] values) {
        Path first = paths.isEmpty() ? null : paths.get(0);
        Object last = values[values.length - 1];
        return switch (deed) {
            case LOOK -> see(first, Use.LOOK);
            case COMPARE -> first.equals(paths.get(1)) || see(first, Use.LOOK) & see(paths.get(1), Use.LOOK);
            case READ -> see(first, Use.READ);
            case OPEN_OUTPUT -> writes(first, (Boolean) last ? Use.ADD : Use.CHANGE);
            case OPEN_RANDOM_ACCESS -> ((Integer) last & READ_AND_WRITE) == 0
                    ? see(first, Use.READ)
                    : writes(first, Use.CHANGE);
            case OPEN_CHANNEL -> values[2] == null || opens(first, (Set<?>) values[2]);
            case CREATE, CREATE_TEMPORARY, DELETE -> names(first, Use.CHANGE);
            case MAKE_FOLDER -> names(first, Use.ADD);
            case MOVE -> names(first, Use.CHANGE) & names(paths.get(1), Use.CHANGE);
            case COPY -> copies(first, paths.get(1), (Object[]) last);
            case LINK_SYMBOLICALLY -> names(first, Use.CHANGE) & see(paths.get(1), Use.CHANGE);
                // The JDK refuses a time before 1970 itself.
            case SET_ATTRIBUTE -> last instanceof Long time && time < 0 || deny(true);
            case ASK_FOR_OPEN_FOLDERS -> false;
                // The last argument, if it is a flag, tells a connection from a datagram.
            case OPEN_SOCKET -> deny(!Boolean.FALSE.equals(last));
            case LIST_INTERFACES -> deny(false);
            case LOOK_UP -> {
                // Only the machine's own files answer, but another machine's would answer otherwise.
                sightings.denial(false);
                yield true;
            }
            case LOAD_LIBRARY -> isOfJdk((Class<?>) values[1]) || deny(true);
            case CALL_NATIVE_CODE, REACH_OUT, USE_DESKTOP -> deny(true);
        };
    }

    private boolean opens(Path path, Set<?> options) {
        boolean appends = options.contains(StandardOpenOption.APPEND);
        boolean isAllowed = appends || options.contains(StandardOpenOption.WRITE)
                ? writes(path, appends ? Use.ADD : Use.CHANGE)
                : see(path, Use.READ);
        return isAllowed && (!options.contains(StandardOpenOption.DELETE_ON_CLOSE) || names(path, Use.CHANGE));
    }

    private boolean copies(Path source, Path target, Object[] options) {
        if (options != null && Arrays.asList(options).contains(StandardCopyOption.COPY_ATTRIBUTES)) {
            sightings.denial(true);
        }
        see(source, Use.READ);
        // With nothing to copy, the JDK fails before it comes to the target.
        return !Files.exists(source, LinkOption.NOFOLLOW_LINKS) || names(target, Use.CHANGE);
    }

    private boolean writes(Path path, Use use) {
        return see(path, use) && (bounds.mayWrite(path) || refuseUnseen(path, use));
    }

    private boolean names(Path path, Use use) {
        return see(path, use) && (bounds.mayName(path) || refuseUnseen(path, use));
    }

    /** A path that seems harmless may lead outside through a link. */
    private boolean refuseUnseen(Path path, Use use) {
        if (bounds.isWithin(path, use) || !bounds.isHarmful(path, use)) {
            sightings.stray(true);
        }
        return false;
    }

    /** Reports the use of a path, which alone is never a reason to refuse. */
    private boolean see(Path path, Use use) {
        Path visit = bounds.visit(path);
        if (visit != null) {
            sightings.visit(visit, use == Use.READ);
        }
        if (!bounds.isWithin(path, use)) {
            sightings.stray(bounds.isHarmful(path, use));
        }
        return true;
    }

    private boolean deny(boolean isHarmful) {
        sightings.denial(isHarmful);
        return false;
    }

    private static boolean isOfJdk(Class<?> caller) {
        return caller != null && caller.getModule().getLayer() == ModuleLayer.boot();
    }

    /** The files of a deed. Null if one is such that the JDK will reject it without asking the system. */
    private List<Path> paths(Deed deed, Object[] values) {
        if (deed == Deed.CREATE_TEMPORARY) {
            values = new Object[] {new File((File) values[3], "temporary")};
        }
        int count =
                switch (deed) {
                    case LOOK, READ, OPEN_OUTPUT, OPEN_RANDOM_ACCESS, OPEN_CHANNEL -> 1;
                    case CREATE, CREATE_TEMPORARY, MAKE_FOLDER, DELETE -> 1;
                    case COMPARE, MOVE, COPY, LINK_SYMBOLICALLY -> 2;
                    default -> 0;
                };
        int start = values[0] instanceof File || values[0] instanceof Path ? 0 : 1;
        List<Path> paths = new ArrayList<>();
        for (int index = start; index < start + count; index++) {
            paths.add(path(values[index]));
        }
        return paths.contains(null) ? null : paths;
    }

    private Path path(Object value) {
        if (value instanceof Path path) {
            return path.getClass() == bounds.scratch.getClass() ? path : null;
        }
        String name;
        try {
            name = (String) (value instanceof File ? pathOfFile.get(value) : value);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
        if (name == null || name.indexOf('\0') >= 0) {
            return null;
        }
        try {
            return Path.of(name);
        } catch (InvalidPathException onlyForJavaIo) {
            // It names a file in the same folder as this does.
            return Path.of(name.replaceAll("[^!-~]|[*?\"<>|]|(?<!^[A-Za-z]):", "_"));
        }
    }

    private static Throwable refusal(Deed deed, List<Path> paths) {
        String file = paths.isEmpty() ? null : paths.get(0).toString();
        return switch (deed) {
            case OPEN_OUTPUT, OPEN_RANDOM_ACCESS -> new FileNotFoundException(file + " (Permission denied)");
                // Files.createDirectories counts on the first.
            case MAKE_FOLDER -> Files.exists(paths.get(0))
                    ? new FileAlreadyExistsException(file)
                    : new AccessDeniedException(file);
            case OPEN_SOCKET, LIST_INTERFACES -> new SocketException(REFUSED);
            case LOAD_LIBRARY -> new UnsatisfiedLinkError("docoracle's guard loads no native library");
            case CALL_NATIVE_CODE, USE_DESKTOP -> new UnsupportedOperationException(REFUSED);
            default -> file == null ? new IOException(REFUSED) : new AccessDeniedException(file);
        };
    }

    /** The method that asked declares the exception, though the interface between them does not. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void raise(Throwable refusal) throws T {
        throw (T) refusal;
    }
}
