package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertSame;
import static docoracle.replay.Assertions.assertThrows;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Twin;
import java.io.IOException;

/** What has been appended is seen through {@code toString}, where that shows it. */
@Contract(of = Appendable.class, steps = "append")
final class AppendableLaws {
    private AppendableLaws() {}

    @Law(about = "append(CharSequence)", mayRefuse = true, says = "append returns the object that it was called on.")
    static void appendReturnsItself(Appendable target, String text) throws IOException {
        assertSame(target, target.append(text));
    }

    @Law(
            about = "append(CharSequence)",
            ifOverrides = "toString",
            mayRefuse = true,
            says = "Appending a text is the same as appending each of its characters.")
    static void appendsEachCharacter(Appendable target, @Twin Appendable twin, String text) throws IOException {
        assume(target.toString().equals(twin.toString()));
        target.append(text);
        for (char character : text.toCharArray()) {
            twin.append(character);
        }
        assertEquals(twin.toString(), target.toString());
    }

    @Law(
            about = "append(CharSequence, int, int)",
            ifOverrides = "toString",
            mayRefuse = true,
            says = "Appending a range of a text is the same as appending that part of it.")
    static void appendsARange(Appendable target, @Twin Appendable twin, String text, int from, int to)
            throws IOException {
        assume(from < to && to <= text.length() && target.toString().equals(twin.toString()));
        target.append(text, from, to);
        twin.append(text.substring(from, to));
        assertEquals(twin.toString(), target.toString());
    }

    @Law(
            about = "append(CharSequence, int, int)",
            mayRefuse = true,
            isAdvice = true,
            says = "append throws IndexOutOfBoundsException for a range outside the text.")
    static void appendChecksItsRange(Appendable target) {
        assertThrows(IndexOutOfBoundsException.class, () -> target.append("abc", 1, 4));
    }
}
