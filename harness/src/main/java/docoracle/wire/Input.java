package docoracle.wire;

/** Something that a result can depend on, and that can differ between two runs with the same settings. */
public record Input(Kind kind, String name) {
    public enum Kind {
        /** What the classpath has under this name, which may be nothing. The empty name is all of it. */
        FILE,
        /** The plan of the class with this binary name, or its lack of one. */
        PLAN,
        /** Whether the class with this binary name is one of the project's top-level classes. */
        OWN,
        /** A component of the catalog's index, or as {@code component/class} its entries for one class. */
        CATALOG
    }
}
