import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;

/** What an object holds and is called, beside wordings that only seem to say so. */
public class Holdings {
    public abstract static class Line {
        private List<String> guests;

        /** A view of the guests, front first. */
        public abstract List<String> standing();
        //= skipped: no-parse

        /** @return the place, or -1 if absent */
        public abstract int place(String guest);
        //= ensures $result == -1 if $this.standing() != null && !$this.standing().contains(guest)

        /** @return the place, or -1 if absent */
        public abstract int placeOfHost(String host);
        //= skipped: ill-typed
    }

    public abstract static class Shelf {
        private List<String> titles;

        /** All overdue titles. */
        public abstract List<String> overdue();
        //= skipped: no-parse

        /** @return the place, or -1 if absent */
        public abstract int place(String title);
        //= skipped: ill-typed
    }

    /** A spare parts depot. */
    public abstract static class Store {
        public abstract boolean contains(String code);

        public abstract int size();

        public abstract int quantityOf(String code);

        public abstract long getValueInCents();

        public abstract String getName();

        public abstract LocalDate audit();

        /** Removes the given number of units from stock. */
        public abstract void remove(String code, int quantity);
        //= expects code != null && $this.quantityOf(code) == $old($this.quantityOf(code)) - quantity if quantity != 0 && code != null

        /** @return false if the code is already known */
        public abstract boolean enter(String code);
        //= ensures !$result if $this.contains(code)
        //= ensures $result if !$this.contains(code)

        /** @return true if the code is now registered */
        public abstract boolean register(String code);
        //= skipped: ungrounded

        /** @throws IllegalStateException if the depot is empty */
        public abstract void ship();
        //= throws IllegalStateException if $this.size() == 0

        /** @throws IllegalStateException if the value is negative */
        public abstract void close();
        //= throws IllegalStateException if $this.getValueInCents() < 0

        /** Calls the store something else. */
        public abstract void rename(String newName);
        //= expects Objects.equals($this.getName(), newName) if !Objects.equals($this.getName(), newName)

        /** Makes room. */
        public abstract void grow(int newSize);

        /** @throws IndexOutOfBoundsException if either index is out of range */
        public abstract void move(int from, int to);
        //= throws IndexOutOfBoundsException if from < 0 || from > $this.size() || to < 0
    }

    public abstract static class Chain implements Iterator<String> {
        private List<Iterator<String>> links;

        public abstract int size();

        /** @return true if elements remain */
        public abstract boolean hasNext();
        //= skipped: ungrounded

        /** @throws java.util.NoSuchElementException if there are no more words */
        public abstract String next();
        //= throws NoSuchElementException if !$this.hasNext()
    }

    /** @throws NullPointerException if any element is null */
    public static void all(String e1, String e2) {}
    //= throws NullPointerException if e1 == null || e2 == null

    /** @throws IllegalArgumentException if either side is negative */
    public static void area(int x, int y) {}
    //= throws IllegalArgumentException if x < 0 || y < 0

    /** @throws IllegalArgumentException if either side is negative */
    public static void volume(int x, int y, int z) {}
    //= skipped: ungrounded
}
