import java.util.List;

/** What only looks like the thing that a sentence means. */
public interface Lookalikes extends Comparable<Lookalikes> {
    /**
     * @param at the cell's position
     * @throws Error if the given cell is zero
     */
    void ownerIsNotItsAttribute(int at);
    //= skipped: no-claim
    //= skipped: ungrounded

    /**
     * @param at the cell's position
     * @throws Error if the position is zero
     */
    void attributeOfAnOwner(int at);
    //= skipped: no-claim
    //= throws Error if at == 0

    /** @return "row {row} of {rows}" */
    String templateIsNoResult();
    //= skipped: ambiguous

    /** @return "{}" */
    String bracesAreOne();
    //= ensures "{}".equals($result)

    /** If the flag is true, this method returns 1; if it is false, this method returns 0. */
    int twoCasesAreNoOneCondition(boolean flag);
    //= skipped: ambiguous

    /** @return a code. The spare room is what is left over, or 0 if n is negative. */
    int caseOfAnotherThing(int n);
    //= skipped: no-parse

    /** @return the positive root of x */
    double positiveRootMayBeZero(double x);
    //= skipped: no-parse

    int compareToLoosely(Lookalikes other);

    /** @throws Error if left is greater than right */
    void twoOrders(Lookalikes left, Lookalikes right);
    //= skipped: ambiguous

    /** @throws Error if left is greater than right */
    void textHasManyOrders(String left, String right);
    //= skipped: ambiguous

    /**
     * A lexicographic span.
     *
     * @throws Error if left is greater than right
     */
    void jdkHasOneOrder(String left, String right);
    //= throws Error if left != null && right != null && left.compareTo(right) > 0

    /** @return the week of the year, from 1 to 52, or 53 in a long year */
    int rangeWithAnException();
    //= skipped: no-parse

    /** @return true if left and right are equal */
    boolean sameIgnoreCase(String left, String right);
    //= ensures $result if left != null && Objects.equals(left, right)

    /** @throws Error if any of names is empty */
    void anyOfOneParameter(String[] names);
    //= throws Error if names != null && Arrays.stream(names).anyMatch(e -> e != null && e.length() == 0)

    interface Piece {}

    interface Element extends Piece {}

    interface Spot {}

    interface Board {
        List<Piece> getPieces();

        Spot getSpot();

        /** Returns all the pieces of this board that contain the given spot. */
        List<Piece> piecesAt(Spot spot);
        //= skipped: no-parse

        /** @return {@link Spot} */
        Spot getEarlierSpot();
        //= skipped: no-claim

        /** @return this Board */
        Board itself();
        //= ensures $result == $this

        /** @throws Error if pieces contains more than one Element */
        void nounThatIsAClass(List<Piece> pieces);
        //= skipped: ambiguous

        /** @return the first matching board, or null if not found */
        Board getBoard(String name);
        //= skipped: no-parse

        List<Board> getBoards();
    }

    final class Stretch {
        private int min;
        private int max;

        public int getMin() {
            return min;
        }

        public int getMax() {
            return max;
        }

        /** Returns true if the given stretch is contained in this stretch exclusively. */
        public boolean containsExclusive(Stretch stretch) {
        //= skipped: ungrounded
            return false;
        }

        /** This does not change the stretch. */
        public void setMaxWithinLastWord(int max) {}
        //= skipped: no-parse

        /** In the event of an error the old ends will be kept and the given stretch will be unaltered. */
        public void adopt(Stretch stretch) {}
        //= skipped: no-parse
    }

    final class Window {
        private int count;

        /** Creates a window. */
        public Window(int size) {}

        public int size() {
            return count;
        }
    }

    /** Sells products to customers. */
    interface Till {
        boolean contains(String sku);

        int getPrice();

        /** @throws Error if the customer is unknown */
        void sell(String sku, String buyer);
        //= skipped: ungrounded

        /** Checks that the price may be used. */
        void validate(int newPrice);

        /** Gives it another price. */
        void reprice(int newPrice);
        //= expects $this.getPrice() == newPrice if $this.getPrice() != newPrice

        /** Returns the offset from the mark. The size is read first. It is never negative. */
        int offset();
        //= skipped: no-parse
    }

    interface Options {
        int getDepth();

        /** @throws Error if the value is null */
        boolean getFlag(String path);
        //= skipped: ungrounded

        /** Sets the depth. */
        <T extends Options> T withDepth(int depth);
    }

    class Maze {
        public static class Room {
            int doors;
        }

        private int rooms;

        public List<Room> getRooms() {
            return null;
        }

        public int getDepth() {
            return rooms;
        }

        /** Returns a copy of this maze. */
        public Maze copy() {
        //= ensures $result != $this
        //= expects $result != null && $result.getDepth() == $this.getDepth()
            return null;
        }

        /** Returns the list of routes of the given length. */
        public List<String> routes(int length) {
        //= ensures $result != null && $result.stream().allMatch(e -> e == null || !(e instanceof String) || ((String) e).length() == length)
            return null;
        }
    }

    interface Hatch {
        boolean isClosed();

        /** Returns whether the hatch is open. */
        boolean isOpen();
        //= ensures !$result if $this.isClosed()

        /** @return "'word'" */
        String quoted(String word);
        //= skipped: ambiguous

        /** @throws IllegalArgumentException if the text does not represent an integer, decimal number or truth value */
        void read(String text);
        //= skipped: no-parse

        /** @throws IllegalStateException if pauseMax is >= the {@link #limit(java.time.Duration) maxDuration} */
        void pause(java.time.Duration pauseMin, java.time.Duration pauseMax);
        //= skipped: ambiguous

        void limit(java.time.Duration longest);

        /** @return "label[row]" */
        String indexed(String title, int n);
        //= skipped: ambiguous

        /** @return the trimmed text */
        String cut(String text, int left, int right);
        //= skipped: ungrounded

        /** @return true if the given values are both negative or both positive */
        boolean agree(int a, int b);
        //= ensures $result if a > 0 && b > 0

        /** @return the fit. Non-negative means that it fits. */
        int fit(String key);
        //= skipped: no-parse

        /** @return the result. Its name is the old name. If it is null, a new name is made. */
        String rename(String key);
        //= skipped: no-parse

        /** @return "at [this.row]" */
        String where();
        //= skipped: ambiguous

        /** @return the next 8 bits, between 0x00 and 0xFF */
        byte signedBits();
        //= skipped: ambiguous

        /** @return the next 8 bits, between 0x00 and 0xFF */
        int unsignedBits();
        //= ensures $result >= 0 && $result <= 255

        /**
         * Sorts the marks into ascending order.
         *
         * @return the old index of each mark
         */
        int[] ranks(int[] marks);
        //= skipped: no-parse
        //= skipped: no-parse

        /** @throws ArrayIndexOutOfBoundsException if any of the indexes are outside the bounds of the array */
        void arrange(int[] array, int minIndex, int middleIndex, int maxIndex);
        //= throws ArrayIndexOutOfBoundsException if minIndex < 0 || middleIndex < 0 || maxIndex < 0

        /** Makes the first letter of a word uppercase. */
        String titled(String word);
        //= skipped: no-parse

        /** Appends some text. */
        void append(char[] text, int offset, int length);

        /** Appends some text. */
        void append(CharSequence text, int start, int end);
    }

    interface Chain<T> extends List<T> {
        interface Maybe<T> {}

        /** @return the first item of this list */
        Maybe<T> head();
        //= skipped: no-parse

        /** @return a set containing the specified elements */
        java.util.Set<T> setOf(T first, T[] rest);
        //= ensures rest != null && Arrays.stream(rest).allMatch(e -> $result != null && $result.contains(e)) if rest != null
    }

    final class Turns {
        /** Adds a half turn. */
        public static double plusHalf(double angle) { return 0; }
        //= skipped: no-parse

        /** Takes off a half turn. */
        public static double minusHalf(double angle) { return 0; }
        //= skipped: no-parse
    }

    class Jam extends RuntimeException {
        private static final long serialVersionUID = 1;

        /** Creates a jam. */
        public Jam(String message) {
            super("jam: " + message);
        }
    }
}
