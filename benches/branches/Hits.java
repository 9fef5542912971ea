package branches;

import java.nio.ByteBuffer;

/**
 * Notes each branch that is taken in a byte of a mapped file, which outlives a JVM that is halted or killed. It is on
 * the boot classpath, where every class loader finds it.
 */
public final class Hits {
    /** The byte that says that a class could not be probed. */
    public static final int FAULT = 0;

    public static final int FIRST = 1;

    private static ByteBuffer page;
    private static boolean[] seen;
    private static int[][] cases;

    private Hits() {}

    /** The switches' {@link Site#cases} are at the numbers of their first branches. */
    public static void start(ByteBuffer mapped, int[][] switches) {
        page = mapped;
        seen = new boolean[mapped.capacity()];
        cases = switches;
    }

    public static void hit(int branch) {
        if (!seen[branch]) {
            page.put(branch, (byte) 1);
            seen[branch] = true;
        }
    }

    /** The relations are in the order of the JVM's opcodes. */
    public static void compare(int left, int right, int relation, int first) {
        boolean isTaken =
                switch (relation) {
                    case 0 -> left == right;
                    case 1 -> left != right;
                    case 2 -> left < right;
                    case 3 -> left >= right;
                    case 4 -> left > right;
                    default -> left <= right;
                };
        hit(isTaken ? first + 1 : first);
    }

    public static void compare(Object left, Object right, int relation, int first) {
        hit((left == right) == (relation == 0) ? first + 1 : first);
    }

    public static void select(int key, int first) {
        int[] pairs = cases[first];
        int index = 0;
        while (index < pairs.length && pairs[index] != key) {
            index += 2;
        }
        hit(index < pairs.length ? pairs[index + 1] : first);
    }
}
