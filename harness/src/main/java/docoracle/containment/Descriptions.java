package docoracle.containment;

/** Words for what the code under test threw. Nothing in them depends on an object's identity. */
public final class Descriptions {
    private static final int LENGTH_LIMIT = 160;

    private Descriptions() {}

    public static String thrown(Throwable thrown) {
        String message = thrown.getMessage();
        return "threw " + thrown.getClass().getName()
                + (message == null || message.isBlank() ? "" : ": " + shortened(withoutIdentities(message)));
    }

    public static String withoutIdentities(String message) {
        return message.replaceAll("(?s) \\([^()]* (is|are) in (unnamed )?module .*", "")
                .replaceAll("@(0x)?\\p{XDigit}{4,}|/0x\\p{XDigit}+|(?<=\\$Proxy)\\d+", "")
                .replaceAll("\\s+", " ");
    }

    public static String shortened(String text) {
        return text.length() <= LENGTH_LIMIT ? text : text.substring(0, LENGTH_LIMIT) + "...";
    }
}
