package docoracle.subjects;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SubjectTest {
    private static final JavaType LIST = JavaType.of(List.class);
    private static final Recipe ROOT = new Recipe.Items(LIST, ArrayList.class, List.of());

    private static Call call(Class<?> owner, String name) throws NoSuchMethodException {
        Method method = owner.getMethod(name);
        return new Call(
                JavaType.of(method.getReturnType()), method, List.of(), List.of(Move.placeholder(JavaType.of(owner))));
    }

    private static Subject subject(Move... moves) {
        return new Subject(ROOT, List.of(moves), Palette.PLAIN);
    }

    @Test
    void aViewStartsANewHistory() throws Exception {
        Move clear = new Move.Step(call(List.class, "clear"));
        Move iterator = new Move.View(call(List.class, "iterator"));
        Move next = new Move.Step(call(Iterator.class, "next"));
        Subject subject = subject(clear, iterator, next);

        assertEquals(Iterator.class, subject.type().raw());
        assertEquals(List.of(next), subject.history());
        assertEquals(subject(clear), subject.parent());
        assertNull(subject.parent().parent());
        assertTrue(subject.isUsed());
        assertFalse(subject.fresh().isUsed());
    }

    @Test
    void shrinkingDropsAnyStepButNoViewThatALaterCallNeeds() throws Exception {
        Move iterator = new Move.View(call(List.class, "iterator"));
        Move next = new Move.Step(call(Iterator.class, "next"));
        Move remove = new Move.Step(call(Iterator.class, "remove"));

        assertEquals(List.of(List.of(iterator)), Move.fewer(List.of(iterator, next)));
        assertEquals(
                List.of(
                        List.of(),
                        List.of(new Move.Visit(List.of(iterator, next))),
                        List.of(new Move.Visit(List.of(iterator, remove)))),
                Move.fewer(List.of(new Move.Visit(List.of(iterator, next, remove)))));
    }

    private static Recipe window(int length, int start, int extent) throws NoSuchMethodException {
        JavaType bytes = JavaType.of(byte[].class);
        Recipe array = new Recipe.Items(
                bytes,
                byte[].class,
                Stream.<Recipe>generate(() -> Recipe.Literal.of((byte) 1))
                        .limit(length)
                        .toList());
        return new Call(
                JavaType.of(ByteArrayInputStream.class),
                ByteArrayInputStream.class.getConstructor(byte[].class, int.class, int.class),
                List.of(bytes, JavaType.of(int.class), JavaType.of(int.class)),
                Arrays.asList(array, Recipe.Literal.of(start), Recipe.Literal.of(extent)));
    }

    @Test
    void numbersAfterAnArrayMustFitItAsALengthAndAsAnEnd() throws Exception {
        assertTrue(Sense.isMade(window(3, 1, 2)));
        assertFalse(Sense.isMade(window(3, 2, 2)));
        assertFalse(Sense.isMade(window(3, 2, 1)));
        assertFalse(Sense.isMade(window(3, -1, 1)));
    }

    @Test
    void nestedAndAnonymousClassesBelongWithTheirOuterOne() {
        Ownership ownership = new Ownership(List.of("a.Table", "a.$Odd"));
        assertTrue(ownership.has("a.Table$Row") && ownership.has("a.Table$1") && ownership.has("a.$Odd$1"));
        assertFalse(ownership.has("a.Tables") || ownership.has("b.Table"));
    }

    @Test
    void theImplementationBehindABridgeIsTheOneThatWasWritten() throws Exception {
        Method bridged = Ownership.implementation(String.class, Comparable.class.getMethod("compareTo", Object.class));
        assertEquals(String.class.getMethod("compareTo", String.class), bridged);
    }
}
