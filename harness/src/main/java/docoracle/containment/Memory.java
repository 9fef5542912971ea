package docoracle.containment;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;

/** What the code under test keeps in this JVM's memory. */
final class Memory {
    private static final long HEAP_CLUTTER = 64 << 20;
    private static final long DIRECT_CLUTTER = 4 << 20;
    private static final int CLASS_CLUTTER = 30_000;

    private Memory() {}

    /** Whether classes that are done with still take much room, as they do through a hook or a thread's locals. */
    static boolean isCluttered() {
        if (seemsCluttered()) {
            System.gc();
            return seemsCluttered();
        }
        return false;
    }

    private static boolean seemsCluttered() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > HEAP_CLUTTER
                || ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > CLASS_CLUTTER
                || ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .anyMatch(pool -> pool.getName().equals("direct") && pool.getMemoryUsed() > DIRECT_CLUTTER);
    }
}
