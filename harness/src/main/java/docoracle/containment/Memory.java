package docoracle.containment;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;

/** Keeps what earlier calls have left in memory from failing later ones. */
public final class Memory {
    /** For one call, on the heap or off it. */
    static final long ALLOCATION_LIMIT = 48 << 20;

    private static final long HEAP_CLUTTER = 64 << 20;
    private static final long HEAP_CROWDING = 144 << 20;
    private static final long DIRECT_CLUTTER = 16 << 20;
    private static final int CLASS_CLUTTER = 30_000;
    /** An object with a finalizer outlives the first sweep. */
    private static final int VAIN_SWEEPS_LIMIT = 3;

    private static long claimed;

    private final BufferPoolMXBean direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .findFirst()
            .orElseThrow();

    /** The least that direct buffers have taken since the last sweep. */
    private long directAtLeast;

    private int vainSweeps;

    Memory() {}

    /**
     * Called before each {@code ByteBuffer.allocateDirect} in a class that {@link Metering} has rewritten. The JDK
     * refuses a buffer only after a long wait, which no interrupt ends.
     */
    public static void claimDirect(int bytes) {
        claimed += Math.max(bytes, 0);
        if (claimed > ALLOCATION_LIMIT && !Initializers.isRunning()) {
            throw new OutOfMemoryError("the call took too much direct memory");
        }
    }

    /**
     * Called before such a class makes an array. One that is over the limit would void the call, and the JVM would
     * sweep the whole heap several times before it refused it.
     */
    public static void claimElements(int count) {
        if (count > ALLOCATION_LIMIT && !Initializers.isRunning()) {
            claimed += count;
            throw new OutOfMemoryError("the call took too much memory");
        }
    }

    /** Whether the call that has just ended claimed too much memory. It makes room for the next. */
    boolean endCall() {
        boolean wasGreedy = claimed > ALLOCATION_LIMIT;
        claimed = 0;
        directAtLeast = Math.min(directAtLeast, direct.getMemoryUsed());
        if (!isFull() && (heap() > HEAP_CROWDING || direct.getMemoryUsed() > directAtLeast + 2 * DIRECT_CLUTTER)) {
            sweep();
            vainSweeps = heap() > HEAP_CROWDING ? vainSweeps + 1 : 0;
            directAtLeast = direct.getMemoryUsed();
        }
        return wasGreedy;
    }

    /** Whether no sweep can make room any more. */
    boolean isFull() {
        return vainSweeps >= VAIN_SWEEPS_LIMIT;
    }

    /** Whether classes that are done with still take much room, as they do through a shutdown hook. */
    boolean staysCluttered() {
        if (isCluttered()) {
            sweep();
        }
        return isCluttered();
    }

    private boolean isCluttered() {
        return heap() > HEAP_CLUTTER
                || direct.getMemoryUsed() > DIRECT_CLUTTER
                || ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > CLASS_CLUTTER;
    }

    private void sweep() {
        System.gc();
        if (isCluttered()) {
            forgetThreadLocals();
            System.gc();
        }
    }

    private static long heap() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /**
     * As if the next call ran on a new thread. A pool that keeps a cache for each thread is never collected
     * otherwise, and calls build thousands. To open {@code java.lang} would open it to the code under test too.
     */
    private static void forgetThreadLocals() {
        try {
            Class<?> type = Class.forName("sun.misc.Unsafe");
            Field instance = type.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object unsafe = instance.get(null);
            Field locals = Thread.class.getDeclaredField("threadLocals");
            Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, locals);
            type.getMethod("putObject", Object.class, long.class, Object.class)
                    .invoke(unsafe, Thread.currentThread(), offset, null);
        } catch (ReflectiveOperationException | RuntimeException notOnThisJdk) {
            // Then the memory stays full, and the JVM is replaced.
        }
    }
}
