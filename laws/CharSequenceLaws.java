package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertThrows;

import docoracle.property.Contract;
import docoracle.property.Law;
import java.util.Arrays;

/** A character sequence answers as its own string does. */
@Contract(of = CharSequence.class, views = "subSequence")
final class CharSequenceLaws {
    private CharSequenceLaws() {}

    @Law(about = "toString()", isBasic = true, says = "toString has the characters that length and charAt give.")
    static void toStringHasTheCharacters(CharSequence text) {
        StringBuilder characters = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            characters.append(text.charAt(index));
        }
        assertEquals(characters.toString(), text.toString());
    }

    @Law(about = "subSequence(int, int)", says = "A subsequence has the characters between its two indices.")
    static void subSequenceHasTheRange(CharSequence text, int from, int to) {
        assume(from <= to && to <= text.length());
        assertEquals(
                text.toString().substring(from, to), text.subSequence(from, to).toString());
    }

    @Law(about = "chars()", says = "chars gives the characters of the string.")
    static void charsAgreeWithTheString(CharSequence text) {
        assertEquals(
                Arrays.toString(text.toString().chars().toArray()),
                Arrays.toString(text.chars().toArray()));
    }

    @Law(about = "charAt(int)", says = "charAt throws IndexOutOfBoundsException outside the sequence.")
    static void charAtChecksItsIndex(CharSequence text) {
        assertThrows(IndexOutOfBoundsException.class, () -> text.charAt(-1));
        assertThrows(IndexOutOfBoundsException.class, () -> text.charAt(text.length()));
    }

    @Law(about = "subSequence(int, int)", says = "subSequence throws IndexOutOfBoundsException outside the sequence.")
    static void subSequenceChecksItsIndices(CharSequence text) {
        assertThrows(IndexOutOfBoundsException.class, () -> text.subSequence(-1, text.length()));
        assertThrows(IndexOutOfBoundsException.class, () -> text.subSequence(0, text.length() + 1));
        assertThrows(IndexOutOfBoundsException.class, () -> text.subSequence(1, 0));
    }
}
