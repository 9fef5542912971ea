package docoracle.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.containment.SubjectLoader;
import docoracle.values.JavaType.Bound;
import java.lang.reflect.Method;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class BindingsTest {
    private static final JavaType INTEGER = JavaType.of(Integer.class);
    private static final JavaType NUMBER = JavaType.of(Number.class);

    private final Bindings bindings = new Bindings(
            new Catalog(new SubjectLoader(new SubjectLoader.Classpath(List.of(), false)), Indices.EMPTY, "tests"));

    interface Generic {
        <T, N extends Number, E extends Enum<E>> void bounded(T any, N number, E constant, List<T> more);

        <T> ArrayList<T> repeat(T item);
    }

    private static Method method(String name) {
        return Arrays.stream(Generic.class.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aFreeVariableGetsOneStandInWithinItsBounds() {
        assertEquals(
                List.of(
                        JavaType.STRING,
                        INTEGER,
                        JavaType.of(DayOfWeek.class),
                        JavaType.of(List.class, JavaType.STRING)),
                bindings.parameters(method("bounded")));
    }

    @Test
    void aReceiverBindsTheVariablesOfItsSupertypes() throws Exception {
        bindings.within(JavaType.of(TreeMap.class, INTEGER, NUMBER), Map.class);
        assertEquals(
                List.of(INTEGER, NUMBER), bindings.parameters(Map.class.getMethod("put", Object.class, Object.class)));
    }

    @Test
    void aRawReceiverErasesThem() throws Exception {
        bindings.within(JavaType.of(ArrayList.class), List.class);
        assertEquals(List.of(JavaType.OBJECT), bindings.parameters(List.class.getMethod("add", Object.class)));
    }

    @Test
    void theWantedResultDecidesTheParameters() {
        bindings.unify(method("repeat").getGenericReturnType(), JavaType.of(Collection.class, INTEGER));
        assertEquals(List.of(INTEGER), bindings.parameters(method("repeat")));
    }

    @Test
    void argumentsAreInvariantButForWildcards() {
        JavaType integers = JavaType.of(ArrayList.class, INTEGER);
        assertTrue(bindings.fits(integers, JavaType.of(Collection.class, INTEGER)));
        assertFalse(bindings.fits(integers, JavaType.of(Collection.class, NUMBER)));
        assertTrue(bindings.fits(integers, JavaType.of(Collection.class, NUMBER.as(Bound.EXTENDS))));
        assertFalse(bindings.fits(integers, JavaType.of(Collection.class, NUMBER.as(Bound.SUPER))));
    }
}
