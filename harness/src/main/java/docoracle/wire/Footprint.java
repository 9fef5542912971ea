package docoracle.wire;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The inputs that the current job has consulted. docoracle hears of them before each reply, and gives that reply
 * again in later runs for as long as none has changed. What outlives a job must note its inputs at each use, or
 * as lasting.
 */
public final class Footprint {
    /** Code that makes up more names than this, or longer ones, is taken to depend on the whole classpath. */
    private static final int FILES_LIMIT = 50_000;

    private static final int NAME_LIMIT = 1000;

    private static final Map<Input.Kind, Set<String>> NOTED = new EnumMap<>(Input.Kind.class);
    private static final Queue<Input> UNTOLD = new ConcurrentLinkedQueue<>();
    private static final Set<String> LASTING_FILES = ConcurrentHashMap.newKeySet();

    private static volatile boolean hasJob;

    static {
        for (Input.Kind kind : Input.Kind.values()) {
            NOTED.put(kind, ConcurrentHashMap.newKeySet());
        }
    }

    private Footprint() {}

    /** Starts a job, which shares nothing with the last. */
    public static void renew() {
        hasJob = true;
        NOTED.values().forEach(Set::clear);
        LASTING_FILES.forEach(name -> note(Input.Kind.FILE, name));
    }

    /** Whether no job has started, so that what is made now may serve them all. */
    public static boolean isSettingUp() {
        return !hasJob;
    }

    /** To be called before the input is used. */
    public static void note(Input.Kind kind, String name) {
        Set<String> noted = NOTED.get(kind);
        if (!noted.contains(name)) {
            // In this order, a stack that overflows in between loses nothing.
            UNTOLD.add(new Input(kind, name));
            noted.add(name);
        }
    }

    /** A name that is looked for on the classpath. One that is lasting counts for every later job too. */
    public static void noteFile(String name, boolean isLasting) {
        boolean isTooMuch =
                name.length() > NAME_LIMIT || NOTED.get(Input.Kind.FILE).size() > FILES_LIMIT;
        String noted = isTooMuch ? "" : name;
        note(Input.Kind.FILE, noted);
        if (isLasting) {
            LASTING_FILES.add(noted);
        }
    }

    /** Hands on what has been noted since the last time, if anything has. One thread at a time may do so. */
    static void tell(Consumer<List<Input>> listener) {
        // What the system class loader has found stays with the JDK.
        if (ClassLoader.getSystemClassLoader() instanceof Supplier<?> loader && loader.get() instanceof Set<?> names) {
            names.forEach(name -> noteFile((String) name, true));
        } else if (System.getProperty("java.system.class.loader") != null) {
            noteFile("", true);
        }
        List<Input> news = List.copyOf(UNTOLD);
        if (!news.isEmpty()) {
            listener.accept(news);
            news.forEach(told -> UNTOLD.remove());
        }
    }
}
