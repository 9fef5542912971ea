import java.util.List;
import java.util.Optional;

/** The wordings of small applications, and what a class's comment says of its members. */
public class Everyday {
    /** A loan. New loans are open. Loans are ordered by year, then by serial number. */
    public static final class Loan implements Comparable<Loan> {
        /** Makes one. */
        public Loan(String reader) {}
        //= expects $result.isOpen()

        public boolean isOpen() { return true; }

        public int year() { return 0; }

        public int serial() { return 0; }

        @Override
        public int compareTo(Loan other) { return 0; }
        //= ensures $result < 0 if other != null && $this.year() < other.year()
        //= ensures $result > 0 if other != null && other.year() < $this.year()
        //= ensures $result < 0 if other != null && $this.year() == other.year() && $this.serial() < other.serial()
        //= ensures $result > 0 if other != null && $this.year() == other.year() && other.serial() < $this.serial()
    }

    /** A shelf mark. Two marks are equal if their codes are, whatever their colours. It starts out blank. */
    public static final class Mark {
        public Mark() {}

        public Mark(String code) {}

        public String getCode() { return ""; }

        public boolean isBlank() { return true; }

        @Override
        public boolean equals(Object other) { return false; }
        //= ensures !$result if other instanceof Everyday.Mark && !Objects.equals($this.getCode(), ((Everyday.Mark) other).getCode())
        //= ensures $result if other instanceof Everyday.Mark && Objects.equals($this.getCode(), ((Everyday.Mark) other).getCode())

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
        //= throws IllegalStateException if $this.getStage() != Everyday.Crate.Stage.SEALED

        /** @throws IllegalStateException if fewer than two packers have joined */
        void pack();
        //= throws IllegalStateException if $this.getPackers() != null && $this.getPackers().size() < 2

        /** Returns the label, or an empty Optional while none has been printed. */
        Optional<String> getLabel();
        //= ensures $result != null
        //= accepts true

        /**
         * Returns the seal, which is empty at first.
         *
         * @throws IllegalStateException if something is amiss
         */
        Optional<String> getSeal();
        //= ensures $result != null
        //= skipped: ungrounded

        /** @return the bay, or empty if nobody has heard of that mark */
        Optional<String> findBay(String mark);
        //= ensures $result != null
        //= accepts mark != null

        /** Returns the sides. The array is a copy that the caller is free to keep. */
        int[] sides();
        //= then $result != $this.sides()

        /** Lists the marks in their natural order. The crate itself is left as it is. */
        List<String> marks();
        //= ensures $result != null && stream.IntStream.range(1, $result.size()).allMatch(i -> !($result.get(i - 1) instanceof String) || !($result.get(i) instanceof String) || ((String) $result.get(i - 1)).compareTo((String) $result.get(i)) <= 0 || ((String) $result.get(i - 1)).compareToIgnoreCase((String) $result.get(i)) <= 0)
        //= ensures Objects.equals($this.getStage(), $old($this.getStage())) && $this.size() == $old($this.size()) && $this.getPackers() != null && Objects.deepEquals($this.getPackers().toArray(), $old($this.getPackers().toArray())) && Objects.equals($this.getLabel(), $old($this.getLabel()))

        /** Returns a crate with another mark, leaving this one as it is. */
        Crate withMark(String mark);
        //= ensures Objects.equals($this.getStage(), $old($this.getStage())) && $this.size() == $old($this.size()) && $this.getPackers() != null && Objects.deepEquals($this.getPackers().toArray(), $old($this.getPackers().toArray())) && Objects.equals($this.getLabel(), $old($this.getLabel())) && $this.marks() != null && Objects.deepEquals($this.marks().toArray(), $old($this.marks().toArray()))

        /** @return true if this crate changed */
        boolean drop(String mark);
        //= ensures $this.size() == $old($this.size()) || $result

        /** @return the fill, from 0 to 100; -1 if the gauge is stuck */
        int fill();
        //= ensures ($result >= 0 && $result <= 100) || $result == -1

        /** Same as calling {@link #find(String, int)} with start '0'. */
        int find(String mark);
        //= equivalent to $this.find(mark, 0)

        int find(String mark, int start);
    }

    public static final class Route {
        /** @param stops the stops; later changes to the list do not affect the route */
        public Route(List<String> stops) {}
        //= then try { stops.clear(); } catch (RuntimeException e) { /* It may refuse. */ } $result.ahead() != null && Objects.deepEquals($result.ahead().toArray(), $old($result.ahead().toArray())) if stops != null

        /** Returns the stops that are left. */
        public List<String> ahead() { return null; }
        //= skipped: no-parse
    }

    /** @return their sum */
    public static long total(int... parts) { return 0; }
    //= ensures parts != null && $result == Arrays.stream(parts).boxed().mapToLong(e -> e).sum() if parts != null

    /** Spells a place: 1 is "first" and 2 is "second". */
    public static String place(int n) { return null; }
    //= example Everyday.place(1) -> "first"
    //= example Everyday.place(2) -> "second"

    /** The cross sum of "123", for instance, is 6. */
    public static int crossSum(String digits) { return 0; }
    //= example Everyday.crossSum("123") -> 6

    /** Makes a tag, for example "A-7" from "a" and 7. */
    public static String tag(String prefix, int n) { return null; }
    //= example Everyday.tag("a", 7) -> "A-7"
}
