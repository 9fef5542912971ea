package subjects;

/** Branches of each kind. */
public final class Choices {
    private Choices() {}

    public static int order(double left, double right) {
        return left < right ? -1 : left > right ? 1 : 0;
    }

    public static int size(long number) {
        return number > 1000 ? 1 : 0;
    }

    public static int kind(int code) {
        return switch (code) {
            case 3 -> 1;
            case 70 -> 2;
            default -> 0;
        };
    }

    public static int toss(int bound) {
        return Math.random() < bound ? 1 : 0;
    }

    public static int bucket(Object key) {
        return key.hashCode() > 0 ? 1 : 0;
    }
}
