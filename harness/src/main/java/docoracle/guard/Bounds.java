package docoracle.guard;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where the JVM may go. What strays, what harms and what is a visit are as in {@code sandbox/watch.rs}. */
final class Bounds {
    private static final boolean IS_WINDOWS = File.separatorChar == '\\';
    private static final Path NOWHERE = Path.of(IS_WINDOWS ? "NUL" : "/dev/null");
    private static final String SYSTEM = "/proc /sys /etc /usr /lib /lib64 /dev/random /dev/urandom /dev/null";
    private static final int LINKS_LIMIT = 40;

    enum Use {
        LOOK,
        READ,
        /** Makes a folder, or writes at the end of a file. */
        ADD,
        CHANGE
    }

    final Path scratch;
    final Path folder;
    private final Path temporary;
    private final Path working;
    private final List<Path> readable = new ArrayList<>();

    /** The scratch folder, the calls' folder, the temporary one, the working one, and then all that is readable. */
    Bounds(List<String> paths) {
        scratch = Path.of(paths.get(0));
        folder = Path.of(paths.get(1));
        temporary = Path.of(paths.get(2));
        working = Path.of(paths.get(3));
        for (String path : paths.subList(4, paths.size())) {
            readable.add(Path.of(path));
        }
        for (String path : IS_WINDOWS ? new String[0] : SYSTEM.split(" ")) {
            readable.add(Path.of(path));
        }
    }

    /** Whether what is written to the file stays in the scratch folder, wherever links lead. */
    boolean mayWrite(Path path) {
        return path.equals(NOWHERE) || isInScratch(real(working.resolve(path), LINKS_LIMIT));
    }

    /** Whether the name may be made or removed. If it is that of a link, the link's target is not touched. */
    boolean mayName(Path path) {
        return isInScratch(inRealFolder(working.resolve(path), LINKS_LIMIT));
    }

    private boolean isInScratch(Path real) {
        return real != null && real.startsWith(scratch) && !real.equals(scratch);
    }

    /** The file need not exist. Null if there is no telling. */
    private static Path real(Path path, int links) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            Path named = inRealFolder(path, links);
            if (named == null || !Files.isSymbolicLink(named)) {
                return named;
            }
            try {
                return links == 0 ? null : real(named.resolveSibling(Files.readSymbolicLink(named)), links - 1);
            } catch (IOException unreadable) {
                return null;
            }
        }
    }

    private static Path inRealFolder(Path path, int links) {
        Path parent = path.getParent() == null ? null : real(path.getParent(), links);
        return parent == null ? null : parent.resolve(path.getFileName()).normalize();
    }

    /** Null within the scratch folder, which holds only what the JVM has put there. */
    Path visit(Path path) {
        Path absolute = working.resolve(path).toAbsolutePath();
        Path plain = absolute.getRoot();
        for (Path part : absolute) {
            // Elsewhere, the folder before it may be a link.
            if (part.toString().equals("..") && plain.startsWith(scratch)) {
                plain = plain.getParent();
            } else if (!part.toString().equals(".")) {
                plain = plain.resolve(part);
            }
        }
        return plain.startsWith(scratch) ? null : plain;
    }

    boolean isWithin(Path path, Use use) {
        if (path.startsWith(folder)) {
            return !climbs(path);
        }
        if (use == Use.ADD || use == Use.CHANGE) {
            return path.equals(NOWHERE);
        }
        // Resolving a path looks at each folder on the way.
        boolean mayBeOnTheWay = use == Use.LOOK && path.isAbsolute();
        for (Path root : readable) {
            if (path.startsWith(root) || mayBeOnTheWay && root.startsWith(path)) {
                return true;
            }
        }
        return mayBeOnTheWay && folder.startsWith(path);
    }

    /** A temporary file does no damage, and neither does a log under the working folder. */
    boolean isHarmful(Path path, Use use) {
        return switch (use) {
            case LOOK, READ -> false;
            case ADD -> !isUnder(path, temporary) && !isUnder(path, working);
            case CHANGE -> !isUnder(path, temporary);
        };
    }

    private boolean isUnder(Path path, Path root) {
        return working.resolve(path).startsWith(root) && !climbs(path);
    }

    private static boolean climbs(Path path) {
        for (Path part : path) {
            if (part.toString().equals("..")) {
                return true;
            }
        }
        return false;
    }
}
