import java.util.List;
import java.util.Optional;

/** The wordings of small applications, and what a class's comment says of its members. */
public class Everyday {
    /** A loan. New loans are open. Loans are ordered by year, then by serial number. */
    public static final class Loan implements Comparable<Loan> {
        /** Makes one. */
        public Loan(String reader) {}

        public boolean isOpen() { return true; }

        public int year() { return 0; }

        public int serial() { return 0; }

        @Override
        public int compareTo(Loan other) { return 0; }
    }

    /** A shelf mark. Two marks are equal if their codes are, whatever their colours. It starts out blank. */
    public static final class Mark {
        public Mark() {}

        public Mark(String code) {}

        public String getCode() { return ""; }

        public boolean isBlank() { return true; }

        @Override
        public boolean equals(Object other) { return false; }

        @Override
        public int hashCode() { return 0; }
    }

    /** A rack that is sorted by year. Its books are ordered by year. */
    public static final class Rack implements Comparable<Rack> {
        public int year() { return 0; }

        @Override
        public int compareTo(Rack other) { return 0; }
    }

    public interface Crate {
        enum Stage { IN_STORE, SEALED }

        Stage getStage();

        int size();

        List<String> getPackers();

        /** @throws IllegalStateException if it is not in {@link Stage#SEALED} */
        void ship();

        /** @throws IllegalStateException if fewer than two packers have joined */
        void pack();

        /** Returns the label, or an empty Optional while none has been printed. */
        Optional<String> getLabel();

        /**
         * Returns the seal, which is empty at first.
         *
         * @throws IllegalStateException if something is amiss
         */
        Optional<String> getSeal();

        /** Returns the sides. The array is a copy that the caller is free to keep. */
        int[] sides();

        /** Lists the marks in their natural order. The crate itself is left as it is. */
        List<String> marks();

        /** Returns a crate with another mark, leaving this one as it is. */
        Crate withMark(String mark);

        /** @return true if this crate changed */
        boolean drop(String mark);

        /** @return the fill, from 0 to 100; -1 if the gauge is stuck */
        int fill();

        /** Same as calling {@link #find(String, int)} with start '0'. */
        int find(String mark);

        int find(String mark, int start);
    }

    public static final class Route {
        /** @param stops the stops; later changes to the list do not affect the route */
        public Route(List<String> stops) {}

        /** Returns the stops that are left. */
        public List<String> ahead() { return null; }
    }

    /** @return their sum */
    public static long total(int... parts) { return 0; }

    /** Spells a place: 1 is "first" and 2 is "second". */
    public static String place(int n) { return null; }

    /** The cross sum of "123", for instance, is 6. */
    public static int crossSum(String digits) { return 0; }

    /** Makes a tag, for example "A-7" from "a" and 7. */
    public static String tag(String prefix, int n) { return null; }
}
