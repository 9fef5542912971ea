import java.io.IOException;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;

/** Sentences that invite a reading which their author did not mean. */
public class Misreadings {
    public static final int RED = 1;
    public static final int AMBER = 2;
    public static final int GREEN = 3;

    public Misreadings() {}

    /** Constructor. */
    public Misreadings(String[] words) {}

    /** Constructor. */
    public Misreadings(List<String> words) {}

    /** @throws IllegalArgumentException if the light is at odds with {@link #RED}, {@link #AMBER} or {@link #GREEN} */
    public void objectsOfUnreadWords(int light) {}
    //= skipped: ambiguous

    /** @throws IllegalArgumentException if the light is unsuitable, {@link #AMBER} or {@link #GREEN} */
    public void statesAfterAnUnreadOne(int light) {}
    //= throws IllegalArgumentException if light == Misreadings.AMBER || light == Misreadings.GREEN

    /** @throws IllegalArgumentException if the light is other than {@link #RED} or {@link #GREEN} or if wait is negative */
    public void noneOfThem(int light, int wait) {}
    //= throws IllegalArgumentException if (light != Misreadings.RED && light != Misreadings.GREEN) || wait < 0

    /** @throws IllegalArgumentException if a month is negative */
    public void partOfAnother(int month, int dayOfMonth) {}
    //= throws IllegalArgumentException if month < 0

    /** @throws IllegalArgumentException if the {@link Calendar#ERA} is {@link GregorianCalendar#BC} */
    public void twoConstants(Calendar when) {}
    //= skipped: ambiguous

    /** @throws IllegalStateException if this type is not a {@link Map} */
    public void describedType() {}
    //= skipped: ambiguous

    /** @throws IOException IOException */
    public void repeatedName(Object value, int depth) throws IOException {}
    //= skipped: ambiguous

    /** @return true if the value is "chatty" */
    public boolean isChatty(Object value) {
    //= skipped: ambiguous
        return false;
    }

    /** @return true if the answer is "yes" */
    public boolean isYes(String answer) {
    //= ensures $result if "yes".equals(answer)
    //= ensures !$result if !"yes".equals(answer)
        return false;
    }

    /** @return the parcel if found or null */
    public Object foundOrNot(String label) {
    //= ensures $result == null if !$this.contains(label)
        return null;
    }

    /**
     * Returns false if one of the texts is null. Returns true if both texts are null.
     */
    public static boolean narrowerNullCase(String one, String other) {
    //= ensures !$result if (other != null && one == null) || (one != null && other == null)
    //= accepts one == null || other == null
    //= ensures $result if one == null && other == null
        return false;
    }

    /** @return the parcel if the label is known or null */
    public Object knownOrNot(String label) {
    //= skipped: ambiguous
        return null;
    }

    /** @throws IllegalArgumentException if the value is of a sort unlike Boolean, Double or String */
    public void typesOfUnreadWords(Object value) {}
    //= skipped: ambiguous

    /** @return count of marks with high confidence (>= 0.7) */
    public int boundOnOthers() {
    //= ensures $result >= 0
        return 0;
    }

    /** Marks this parcel as sent. */
    public void setSent(boolean sent) {}
    //= skipped: ambiguous

    public boolean isSent() {
        return false;
    }

    public enum Wrapping { UNSET, PAPER }

    public Wrapping getWrapping() {
        return Wrapping.UNSET;
    }

    /** @return the sender. Null if unset. */
    public String getSender() {
    //= skipped: ungrounded
        return null;
    }

    /** Empties this parcel. */
    public void clear() {}
    //= skipped: no-parse

    /** @return how many bytes it takes on disk */
    public int getSize() {
    //= skipped: no-claim
        return 0;
    }

    public boolean contains(String id) {
        return false;
    }

    /** @return the owner, or null if not found */
    public Thread findByEmail(String email) {
    //= skipped: ill-typed
        return null;
    }

    /** @return the owner, or null if not found */
    public Thread findById(String id) {
    //= ensures $result == null if !$this.contains(id)
        return null;
    }

    /** @throws NullPointerException if no payload is provided */
    public void noneIsNull(byte[] payload) {}
    //= skipped: ambiguous

    public abstract static class Table implements Map<Byte, Byte> {
        /**
         * @param key an {@code Object} value
         * @return the removed value, or null if it was not found in the map
         */
        @Override
        public abstract Byte remove(Object key);
        //= skipped: no-claim
        //= ensures key != null && Objects.equals($result, $old((Byte) $this.get(key))) if key != null
        //= ensures $result == null if !$this.containsKey(key)
    }

    /** Sets the home URL. */
    public void setHomeUrl(String homeUrl) {}
    //= expects !Objects.equals($this.getHomeUrl(), $old($this.getHomeUrl())) if !Objects.equals($this.getHomeUrl(), homeUrl)

    public String getHomeUrl() {
        return "";
    }
}
