package docoracle.containment;

import docoracle.wire.Channel;
import docoracle.wire.Reply;
import docoracle.wire.Stop;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.LockSupport;

/**
 * Interrupts a call that waits, and ends the JVM when one hangs where {@link Fuel} cannot see it. It goes
 * by the call's processor time and by its own turns, so that a busy machine changes nothing.
 */
final class Watchdog extends Thread {
    private static final long TURN_NANOS = 5_000_000;
    private static final long CPU_LIMIT_NANOS = 1_000_000_000;
    private static final int IDLE_TURNS_LIMIT = 600;
    /** A wait that has been interrupted this often ignores interrupts. */
    private static final int INTERRUPTS_LIMIT = 100;
    /** How many times as long an initializer may take. It runs only once, and its class is lost if it is stopped. */
    private static final int PATIENCE = 4;

    private final Thread worker = Thread.currentThread();
    private final ThreadMXBean threads;
    private final long workerId;

    /** Odd during a call. */
    private long serial;

    private int interrupts;

    Watchdog(ThreadMXBean threads, long workerId) {
        super("watchdog");
        this.threads = threads;
        this.workerId = workerId;
        setDaemon(true);
    }

    synchronized void begin() {
        serial++;
        interrupts = 0;
    }

    /** Whether the call was interrupted. No interrupt comes after this. */
    synchronized boolean end() {
        serial++;
        boolean wasInterrupted = interrupts > 0;
        interrupts = 0;
        return wasInterrupted;
    }

    @Override
    public void run() {
        while (true) {
            try {
                watch();
            } catch (OutOfMemoryError heapIsFull) {
                // A greedy call has filled it for a moment, and later calls must still be watched.
            }
        }
    }

    private void watch() {
        long watched = 0;
        long start = 0;
        long latest = 0;
        int idleTurns = 0;
        int steps = 0;
        while (true) {
            LockSupport.parkNanos(TURN_NANOS);
            Thread.interrupted();
            synchronized (this) {
                long now = threads.getThreadCpuTime(workerId);
                boolean isInitializing = Initializers.isRunning();
                if (serial != watched || steps != Initializers.steps() || serial % 2 == 0 && !isInitializing) {
                    watched = serial;
                    steps = Initializers.steps();
                    start = now;
                    idleTurns = 0;
                    continue;
                }
                idleTurns = now - latest < TURN_NANOS / 50 ? idleTurns + 1 : 0;
                latest = now;
                int patience = isInitializing ? PATIENCE : 1;
                if (now - start > CPU_LIMIT_NANOS * patience
                        || idleTurns > IDLE_TURNS_LIMIT * patience
                        || interrupts > INTERRUPTS_LIMIT) {
                    Channel.send(new Reply.Stopped(Stop.HUNG));
                    Runtime.getRuntime().halt(0);
                }
                boolean waits = worker.getState() == State.WAITING || worker.getState() == State.TIMED_WAITING;
                if (waits && (!isInitializing || idleTurns > IDLE_TURNS_LIMIT * (PATIENCE - 1))) {
                    // While the last one is pending, the worker has not had the processor to act on it.
                    interrupts += interrupts > 0 && worker.isInterrupted() ? 0 : 1;
                    Fuel.drain();
                    worker.interrupt();
                }
            }
        }
    }
}
