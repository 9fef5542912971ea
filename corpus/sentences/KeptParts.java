import java.util.Map;

/** What a getter gives back, beside wordings that only seem to say so. */
public abstract class KeptParts {
    public abstract String getName();

    public abstract int getRank();

    /** Sets the rank. */
    public abstract void setRank(int rank);
    //= expects $this.getRank() == rank if $this.getRank() != rank

    /** Sets the rank. The default implementation does nothing. */
    public abstract void setRank(long rank);
    //= skipped: no-parse

    /** Changes the name. */
    public abstract void call(String name);
    //= expects Objects.equals($this.getName(), name) if !Objects.equals($this.getName(), name)

    /** Sets the text of the field with the given name. */
    public abstract void fill(String name, String text);
    //= skipped: no-parse

    /** Adds it. If the entry is null, the default is used. */
    public abstract void addAny(Map.Entry<String, String> entry);
    //= accepts entry == null

    /** Adds it. If the value of the entry is null, the default is used. */
    public abstract void add(Map.Entry<String, String> entry);
    //= skipped: no-parse

    /** Creates an item. */
    public static KeptParts ranked(int rank) {
    //= expects $result != null && $result.getRank() == rank if rank != 0
        return null;
    }

    /** Creates a normalized item. */
    public static KeptParts reduced(int rank) {
    //= skipped: no-parse
        return null;
    }
}
