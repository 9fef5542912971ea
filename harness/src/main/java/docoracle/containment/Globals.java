package docoracle.containment;

import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** The JDK's own settings, which outlive a class loader. */
final class Globals {
    private final Locale locale = Locale.getDefault();
    private final TimeZone zone = TimeZone.getDefault();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final int propertiesHash = properties.hashCode();

    /** Puts the settings back, and says whether any had changed. */
    boolean restore() {
        if (Locale.getDefault() == locale
                && Locale.getDefault(Locale.Category.FORMAT).equals(locale)
                && TimeZone.getDefault().getID().equals(zone.getID())
                && System.getProperties().hashCode() == propertiesHash) {
            return false;
        }
        Locale.setDefault(locale);
        TimeZone.setDefault(zone);
        System.setProperties((Properties) properties.clone());
        return true;
    }
}
