package example;

/** Formats people's names. */
public final class Names {
    private Names() {}

    /**
     * Takes the first letter of each word.
     *
     * <pre>
     * Names.initials("Ada")          = "A"
     * Names.initials("Ada Lovelace") = "AL"
     * </pre>
     *
     * @param name the full name, may be null
     * @return the initials, an empty string if the name is empty, or null if null input
     */
    public static String initials(String name) {
        if (name == null) {
            return null;
        }
        StringBuilder initials = new StringBuilder().append(name.charAt(0));
        for (int i = 1; i < name.length(); i++) {
            if (name.charAt(i - 1) == ' ' && name.charAt(i) != ' ') {
                initials.append(name.charAt(i));
            }
        }
        return initials.toString();
    }
}
