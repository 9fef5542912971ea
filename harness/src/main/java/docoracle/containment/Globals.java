package docoracle.containment;

import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** The JDK's own settings, which outlive a class loader. */
final class Globals {
    private final State original = State.now();
    private State kept = original;

    private record State(Locale locale, Locale format, TimeZone zone, Properties properties, int propertiesHash) {
        static State now() {
            Locale format = Locale.getDefault(Locale.Category.FORMAT);
            // It sets a property when it is first called.
            TimeZone zone = TimeZone.getDefault();
            Properties properties = (Properties) System.getProperties().clone();
            return new State(Locale.getDefault(), format, zone, properties, properties.hashCode());
        }
    }

    boolean haveChanged() {
        return Locale.getDefault() != kept.locale
                || !Locale.getDefault(Locale.Category.FORMAT).equals(kept.format)
                || !TimeZone.getDefault().getID().equals(kept.zone.getID())
                || System.getProperties().hashCode() != kept.propertiesHash;
    }

    /** Makes the present settings the ones to put back, as a class counts on what its initializer has set. */
    void keep() {
        if (haveChanged()) {
            kept = State.now();
        }
    }

    /** Puts back the settings that the JVM started with. */
    void reset() {
        kept = original;
        restore();
    }

    /** Puts the settings back, and says whether any had changed. */
    boolean restore() {
        if (!haveChanged()) {
            return false;
        }
        Locale.setDefault(kept.locale);
        Locale.setDefault(Locale.Category.FORMAT, kept.format);
        TimeZone.setDefault(kept.zone);
        System.setProperties((Properties) kept.properties.clone());
        return true;
    }
}
