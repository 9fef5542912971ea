package subjects;

import java.util.Date;

public final class Loops {
    private static int calls;

    private Loops() {}

    public static long sum(int count) {
        long sum = 0;
        for (int index = 0; index < count; index++) {
            sum += index;
        }
        return sum;
    }

    public static long testedLast(int count) {
        long turns = 0;
        do {
            turns++;
        } while (turns < count);
        return turns;
    }

    public static long nested(int count) {
        double cells = 0;
        for (int row = 0; row < count; row++) {
            for (long column = 0; column < count; column++) {
                cells += row == column ? 0 : 1;
            }
        }
        return (long) cells;
    }

    public static long swallowing(int count) {
        try {
            while (true) {
                count++;
            }
        } catch (Error swallowed) {
            return count;
        }
    }

    public static long call(int step) {
        return calls += step;
    }

    public static Object constants(Object value) {
        return value instanceof Date ? "date" : new byte[] {100, 1, -7};
    }

    public static int constants(int key) {
        int dense =
                switch (key) {
                    case 11 -> 1;
                    case 12 -> 2;
                    case 13 -> 3;
                    default -> 100_000;
                };
        return switch (key) {
            case 70_000 -> dense;
            case -5 -> 1000;
            default -> 100;
        };
    }

    public static int numbers(int count) {
        return new int[count].length;
    }

    public static int texts(int count) {
        return new String[count].length;
    }

    public static int letters(int count) {
        return new StringBuilder(count).capacity();
    }
}
