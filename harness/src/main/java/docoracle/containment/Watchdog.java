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

    private final Thread worker = Thread.currentThread();
    private final ThreadMXBean threads;
    private final long workerId;

    /** Odd during a call. */
    private long serial;

    private boolean hasInterrupted;

    Watchdog(ThreadMXBean threads, long workerId) {
        super("watchdog");
        this.threads = threads;
        this.workerId = workerId;
        setDaemon(true);
    }

    synchronized void begin() {
        serial++;
        hasInterrupted = false;
    }

    /** Whether the call was interrupted. No interrupt comes after this. */
    synchronized boolean end() {
        serial++;
        return hasInterrupted;
    }

    @Override
    public void run() {
        long watched = 0;
        long start = 0;
        long latest = 0;
        int idleTurns = 0;
        while (true) {
            LockSupport.parkNanos(TURN_NANOS);
            Thread.interrupted();
            synchronized (this) {
                long now = threads.getThreadCpuTime(workerId);
                if (serial != watched || serial % 2 == 0) {
                    watched = serial;
                    start = now;
                    idleTurns = 0;
                    continue;
                }
                idleTurns = now - latest < TURN_NANOS / 50 ? idleTurns + 1 : 0;
                latest = now;
                if (now - start > CPU_LIMIT_NANOS || idleTurns > IDLE_TURNS_LIMIT) {
                    Channel.send(new Reply.Stopped(Stop.HUNG));
                    Runtime.getRuntime().halt(0);
                }
                if (worker.getState() == State.WAITING || worker.getState() == State.TIMED_WAITING) {
                    hasInterrupted = true;
                    Fuel.drain();
                    worker.interrupt();
                }
            }
        }
    }
}
