import java.util.*;

/** A noun is not whatever has the right type. */
public interface Referents<V> extends Iterable<V> {
    /** @throws Error if the value is negative */
    int standIn(String key, int defaultValue);
    //= skipped: ambiguous

    /** @throws Error if the delay is negative */
    int standInForANoun(String key, int fallbackDelay);
    //= skipped: ambiguous

    /** @throws Error if the default value is negative */
    int standInNamed(String key, int defaultValue);
    //= throws Error if defaultValue < 0

    /** @throws Error if the value is negative */
    void setDefaultValue(int defaultValue);
    //= throws Error if defaultValue < 0

    /** @throws Error if the value is negative */
    void yardstick(String text, int maxValue);
    //= skipped: ambiguous

    /** @throws Error if the number is negative */
    static void theOnlyNumber(String text, int radix) {}
    //= skipped: ambiguous

    /** @throws Error if this items are not {@code Comparable} */
    void notTheReceiver();
    //= skipped: ungrounded

    /** @throws Error if this elements are not {@code Comparable} */
    void norItsElements();
    //= skipped: ungrounded

    boolean containsKey(int key);

    boolean containsValue(Object value);

    /** @return the value that was there if found, or else null */
    V notTheNewValue(int key, V value);
    //= skipped: ambiguous

    /** @return the value if found, or else null */
    V theKey(int key);
    //= ensures $result == null if !$this.containsKey(key)

    /** @return the previous label if not empty, or else null */
    String notTheNewLabel(String label);
    //= skipped: ambiguous

    /** @return the original text */
    String undone(String text);
    //= skipped: no-parse

    /** @return the original text if n is zero */
    String unchanged(String text, int n);
    //= ensures Objects.equals($result, text) if n == 0

    /** A value or none. */
    interface Box<T> {
        boolean isPresent();

        /**
         * @param spare the gift for an empty box
         * @return the gift, if present, otherwise {@code spare}
         */
        T oneCaseNamesIt(T spare);
        //= skipped: no-parse
        //= ensures Objects.equals($result, spare) if !$this.isPresent()

        int width();

        int height();

        /** @return true if other is a Box and the width and height are equal */
        boolean equals(Object other);
        //= ensures !$result if other != null && !(other instanceof Referents.Box)

        /** @return true if the width and height are equal */
        boolean isSquare();
        //= ensures $result if $this.width() == $this.height()
        //= ensures !$result if $this.width() != $this.height()
    }

    /** Its names come from the class around it. */
    class Outer {
        private int quota;

        /** Uses the quota. */
        public class Inner {
            /** @throws Error if {@code quota} is used up */
            public void outerField() {}
            //= skipped: ungrounded

            /** @throws Error if {@code ration} is used up */
            public void noField() {}
            //= skipped: stale
        }
    }
}
