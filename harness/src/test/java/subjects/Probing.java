package subjects;

/** Its initializer tries a class whose own fails. */
final class Probing {
    static Object feature;

    static {
        try {
            feature = Absent.FEATURE;
        } catch (ExceptionInInitializerError absent) {
            feature = null;
        }
    }

    private Probing() {}

    static final class Absent {
        static final Object FEATURE = load();

        private Absent() {}

        private static Object load() {
            throw new IllegalStateException("absent");
        }
    }
}
