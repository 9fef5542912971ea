package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertFalse;
import static docoracle.replay.Assertions.assertNotNull;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Alike;
import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Twin;
import java.util.Objects;

/** What {@code equals}, {@code hashCode} and {@code toString} promise of any object. */
@Contract(
        of = Object.class,
        questions = {"hashCode", "toString"},
        isGeneral = true)
final class EqualsLaws {
    private EqualsLaws() {}

    @Law(about = "equals(Object)", ifOverrides = "equals", says = "An object equals itself.")
    static void equalsItself(Object object) {
        assertTrue(object.equals(object));
    }

    @Law(about = "equals(Object)", ifOverrides = "equals", says = "No object equals null.")
    static void doesNotEqualNull(Object object) {
        assertFalse(object.equals(null));
    }

    @Law(about = "equals(Object)", ifOverrides = "equals", says = "No object equals one of an unrelated class.")
    static void doesNotEqualAStranger(Object object) {
        assertFalse(object.equals(new Object()));
    }

    @Law(about = "equals(Object)", ifOverrides = "equals", says = "If one object equals another, that one equals it.")
    static void equalityIsSymmetric(Object first, @Alike Object second) {
        assertEquals(first.equals(second), second.equals(first));
    }

    @Law(about = "equals(Object)", ifOverrides = "equals", says = "Two objects that equal a third are equal.")
    static void equalityIsTransitive(Object middle, @Alike Object first, @Alike Object last) {
        assume(first.equals(middle) && middle.equals(last));
        assertTrue(first.equals(last));
    }

    @Law(about = "hashCode()", ifOverrides = "hashCode", says = "An object that is left alone keeps its hash code.")
    static void hashCodeIsSteady(Object object) {
        assertEquals(object.hashCode(), object.hashCode());
    }

    @Law(
            about = "hashCode()",
            ifOverrides = {"equals", "hashCode"},
            says = "Equal objects have the same hash code.")
    static void equalObjectsHashAlike(Object first, @Alike Object second) {
        assume(first.equals(second) && second.equals(first));
        assertEquals(first.hashCode(), second.hashCode());
    }

    @Law(
            about = "equals(Object)",
            ifOverrides = "equals",
            isAdvice = true,
            unless = {"identi", "same instance"},
            says = "Objects that are built alike, and that hash and print alike, are equal.")
    static void twinsAreEqual(Object object, @Twin Object twin) {
        assume(object.hashCode() == twin.hashCode() && Objects.equals(object.toString(), twin.toString()));
        assertTrue(object.equals(twin));
    }

    @Law(
            about = "toString()",
            ifOverrides = "toString",
            sparesNull = true,
            unless = {"return null", "returns null"},
            says = "An object can be printed.")
    static void printsAsText(Object object) {
        assertNotNull(object.toString());
    }

    @Law(
            about = "toString()",
            ifOverrides = "toString",
            says = "How an object prints does not depend on whether it was printed or hashed before.")
    static void printsWhatItIsNow(Object object, @Twin Object twin, @Twin(wasAsked = false) Object neverAsked) {
        assume(object.toString() != null);
        String text = object.toString();
        assume(Objects.equals(text, twin.toString()) && Objects.equals(text, object.toString()));
        assertEquals(neverAsked.toString(), text);
    }
}
