package docoracle.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.containment.SubjectLoader;
import docoracle.values.Recipe.Call;
import docoracle.values.Recipe.Literal;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverloadsTest {
    private final Catalog catalog =
            new Catalog(new SubjectLoader(new SubjectLoader.Classpath(List.of(), false)), Indices.EMPTY, "tests");

    private static Method valueOf(Class<?> parameter) throws NoSuchMethodException {
        return String.class.getMethod("valueOf", parameter);
    }

    private static boolean competes(Class<?> rival, Class<?> callee, Class<?> argument) throws NoSuchMethodException {
        return Overloads.competes(valueOf(rival), valueOf(callee), Collections.singletonList(argument));
    }

    private String source(Class<?> parameter, Recipe argument) throws NoSuchMethodException {
        Call call = Values.blankCall(valueOf(parameter), null, new Bindings(catalog));
        String text =
                new Source(catalog).operand(call.with(1, argument), "text").text();
        return text.replaceAll("«[^»]*/|»", "");
    }

    @Test
    void theNarrowestPrimitiveWins() throws Exception {
        assertTrue(competes(int.class, long.class, int.class));
        assertFalse(competes(long.class, int.class, int.class));
        assertFalse(competes(char.class, int.class, short.class));
    }

    @Test
    void wideningWinsOverBoxing() throws Exception {
        assertTrue(competes(double.class, Object.class, int.class));
        assertFalse(competes(int.class, Object.class, Integer.class));
    }

    @Test
    void nullGoesToTheMostSpecificReference() throws Exception {
        assertTrue(competes(char[].class, Object.class, null));
        assertFalse(competes(int.class, Object.class, null));
    }

    @Test
    void sourceHasACastOnlyWhereJavacWouldChooseAnotherOverload() throws Exception {
        assertEquals("String.valueOf(\"abc\")", source(Object.class, Literal.of("abc")));
        assertEquals("String.valueOf((Object) null)", source(Object.class, Values.nothing(JavaType.OBJECT)));
        assertEquals("String.valueOf((Object) (-1))", source(Object.class, Literal.of(-1)));
    }
}
