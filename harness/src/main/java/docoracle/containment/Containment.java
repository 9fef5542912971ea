package docoracle.containment;

import com.sun.management.ThreadMXBean;
import docoracle.wire.Channel;
import docoracle.wire.Reply;
import docoracle.wire.Stop;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/** Runs code under test on the thread that made it, and tells whether the code stayed within bounds. */
public final class Containment {
    private static final int WARM_UP_TANKS = 200;
    /** How often an action is repeated because it has loaded or initialized yet more classes. */
    private static final int SET_UPS_LIMIT = 4;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Console console = new Console();
    private final Globals globals = new Globals();
    private final Memory memory = new Memory();
    private final Gauge gauge;
    private final Watchdog watchdog;
    private final Residents residents;
    private final SetUp setUp;
    private final Path folder;
    private final long threadId;

    private final int ownThreads;
    private long effort;
    private boolean folderIsUsed;
    private boolean changedGlobals;
    private boolean startedThreads;
    private boolean startedOwnThread;
    private boolean hasSetUp;
    private boolean wasHarmful;
    private boolean isUsed;
    private int harmsAtRenewal;

    /** Code that calls the code under test. */
    public interface Action {
        void run() throws Throwable;
    }

    @SuppressWarnings("deprecation") // Thread.threadId() came after Java 17.
    public Containment(Path scratch) throws IOException {
        gauge = new Gauge(scratch.resolve("gauge"));
        folder = scratch.resolve("folder");
        threadId = Thread.currentThread().getId();
        watchdog = new Watchdog(threads, threadId);
        watchdog.start();
        ownThreads = threads.getThreadCount();
        residents = new Residents();
        setUp = new SetUp(threads, gauge, globals, residents, this::withoutScratch);
        Initializers.observeThisThread(setUp);
        Fuel.fill(1);
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {});
        // Hooks run at System.exit and not at a crash, which tells the two apart.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            Channel.send(new Reply.Stopped(Stop.EXITED));
            Runtime.getRuntime().halt(0);
        }));
        Channel.send(new Reply.Ready());
    }

    /**
     * Forgets the classes that were loaded so far, before a new loader takes over. If they have left behind what
     * could make its results depend on them, this ends the JVM.
     *
     * @param banned signatures, among which those of initializers that have ended a JVM
     */
    public void renew(Collection<String> banned) {
        if (isUsed && (residents.count() > 0 || memory.staysCluttered())) {
            leave();
        }
        isUsed = true;
        globals.reset();
        setUp.ban(banned);
        harmsAtRenewal = gauge.harms();
    }

    /** The one place where a call may use files. It is emptied after the call. */
    public Path folder() {
        folderIsUsed = true;
        return folder;
    }

    /** Keeps the scratch folder's name, which differs from run to run, out of a text. */
    public String withoutScratch(String text) {
        return text.replace(folder.toString(), "<folder>")
                .replace(folder.getParent().toString(), "<scratch>");
    }

    /** Notes who is to blame if the JVM ends now. */
    public void calling(byte[] signature) {
        gauge.calling(signature);
    }

    /** The turns of loops in all calls so far. */
    public long effort() {
        return effort;
    }

    /** Whether the last call changed a setting of the whole JVM. It has been put back. */
    public boolean changedGlobals() {
        return changedGlobals;
    }

    /** Whether the last call, apart from the initializers that it ran, tried what could do damage. */
    public boolean wasHarmful() {
        return wasHarmful;
    }

    /** Whether the last call started a thread that is still running, other than through an initializer. */
    public boolean leftThread() {
        return startedOwnThread;
    }

    /** Whether anything since the last renewal tried what could do damage, be it an initializer. */
    public boolean hasSeenHarm() {
        return gauge.harms() != harmsAtRenewal;
    }

    /** Whether threads of initializers are running, so that an incident may be none of the call's doing. */
    public boolean hasResidents() {
        return residents.count() > 0;
    }

    /**
     * Runs the action, and again after an incident that may be the JDK or the code under test setting itself up,
     * which happens once and so would make results depend on what ran before.
     */
    public Incident run(Action action) {
        Incident first = runOnce(action);
        for (int turn = 0; first != null && hasSetUp && turn < SET_UPS_LIMIT; turn++) {
            first = runOnce(action);
        }
        boolean isCertain = first == Incident.LOOPED || first == Incident.OUT_OF_MEMORY || startedOwnThread;
        if (first == null ? !changedGlobals : isCertain) {
            return first;
        }
        return runOnce(action);
    }

    /** The incident, or null. What the action throws is its own business, unless it is an incident. */
    public Incident runOnce(Action action) {
        return runOnce(action, 1);
    }

    /** Gives the action far more turns of loops, for a class that fills its tables at first use. */
    public void warmUp(Action action) {
        runOnce(action, WARM_UP_TANKS);
    }

    private Incident runOnce(Action action, int tanks) {
        int denials = gauge.denials();
        int strays = gauge.strays();
        int harms = gauge.harms() - setUp.harms();
        int steps = Initializers.steps();
        long started = threads.getTotalStartedThreadCount();
        long allocated = threads.getCurrentThreadAllocatedBytes();
        long waits = waits();
        Incident incident = null;
        console.reset();
        Fuel.fill(tanks);
        watchdog.begin();
        try {
            action.run();
        } catch (Throwable thrown) {
            incident = Incident.of(thrown);
        }
        Initializers.leaveAll();
        runCommonPool();
        boolean wasInterrupted = watchdog.end();
        hasSetUp = Initializers.steps() != steps;
        wasHarmful = gauge.harms() - setUp.harms() != harms;
        effort += Fuel.burnt();
        changedGlobals = Thread.interrupted() | globals.restore() | console.isReplaced();
        boolean startedThread = threads.getTotalStartedThreadCount() != started;
        startedThreads |= startedThread;
        startedOwnThread = startedThread && interruptSubjectThreads();
        if (startedThread) {
            incident = Incident.STARTED_THREAD;
        } else if (gauge.denials() != denials) {
            incident = Incident.DENIED;
        } else if (gauge.strays() != strays) {
            incident = Incident.STRAYED;
        } else if (console.incident() != null) {
            incident = console.incident();
        } else if (waits() != waits || wasInterrupted) {
            incident = Incident.WAITED;
        } else if (Fuel.ranOut()) {
            incident = Incident.LOOPED;
        } else if (threads.getCurrentThreadAllocatedBytes() - allocated > Memory.ALLOCATION_LIMIT) {
            incident = Incident.OUT_OF_MEMORY;
        }
        if (memory.endCall() && incident == null) {
            incident = Incident.OUT_OF_MEMORY;
        }
        if (hasSetUp) {
            residents.settle();
        }
        if (folderIsUsed) {
            if (Files.isSymbolicLink(folder) || !empty(folder.toFile())) {
                folder.toFile().delete();
                folder.toFile().mkdirs();
            }
            folderIsUsed = false;
        }
        return incident;
    }

    /** The common pool has no threads here. What a call left in it runs now, so that the call answers for it. */
    private static void runCommonPool() {
        ForkJoinPool pool = ForkJoinPool.commonPool();
        try {
            if (pool.hasQueuedSubmissions()) {
                pool.awaitQuiescence(1, TimeUnit.SECONDS);
            }
        } catch (RuntimeException | Error ofATask) {
            // On a thread of the pool, the call would not have seen it either.
        }
    }

    /**
     * Ends this JVM if calls have filled its memory or left threads in it, which could disturb later calls. One
     * thread is tolerated: a library that starts it at first use would do so in the next JVM too.
     */
    public void leaveIfSpoiled() {
        if (memory.isFull() || startedThreads && threads.getThreadCount() > ownThreads + residents.count() + 1) {
            leave();
        }
        startedThreads = false;
    }

    private static void leave() {
        Channel.send(new Reply.Stopped(Stop.SPOILED));
        Runtime.getRuntime().halt(0);
    }

    /** Asks the threads that calls have started to end, and says whether there were any. */
    private static boolean interruptSubjectThreads() {
        List<Thread> others = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread != Thread.currentThread() && !Residents.includes(thread))
                .filter(thread -> thread.getContextClassLoader() instanceof SubjectLoader)
                .toList();
        others.forEach(Thread::interrupt);
        return !others.isEmpty();
    }

    /** How often the thread has asked to wait, however briefly. Unlike a time, that is the same on a busy machine. */
    private long waits() {
        return threads.getThreadInfo(threadId).getWaitedCount();
    }

    /** False if it is not a folder. No link inside is followed, as deleting one succeeds. */
    private static boolean empty(File folder) {
        File[] children = folder.listFiles();
        for (File child : children == null ? new File[0] : children) {
            if (!child.delete() && empty(child)) {
                child.delete();
            }
        }
        return children != null;
    }
}
