package docoracle.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.values.Recipe.Call;
import docoracle.values.Recipe.Literal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ShrinksTest {
    /** Takes the first cheaper call that still shows the fault, until there is none. */
    private static Call shrunk(Call call, Predicate<Call> fails) {
        return Shrinks.of(call).stream()
                .filter(next -> Shrinks.cost(next) < Shrinks.cost(call) && fails.test(next))
                .findFirst()
                .map(next -> shrunk(next, fails))
                .orElse(call);
    }

    private static Object value(Call call, int slot) {
        return ((Literal) call.operand(slot)).value();
    }

    private static Recipe ints(Integer... items) {
        List<Recipe> parts = Arrays.stream(items).<Recipe>map(Literal::of).toList();
        return new Recipe.Items(JavaType.of(int[].class), int[].class, parts);
    }

    @Test
    void aNumberShrinksToTheBoundaryAndOneThatDoesNotMatterToOne() {
        Call call = shrunk(Calls.call(Math.class, "addExact", 900, -77), next -> (int) value(next, 1) >= 37);
        assertEquals(List.of(37, 1), List.of(value(call, 1), value(call, 2)));
    }

    @Test
    void aStringKeepsOnlyTheCharacterThatMatters() {
        Predicate<Call> fails = next -> ((String) value(next, 1)).contains("%");
        assertEquals("%", value(shrunk(Calls.call(Integer.class, "parseInt", "a long 50% text"), fails), 1));
    }

    @Test
    void anArrayLosesTheItemsThatDoNotMatter() {
        Call call = Calls.call(Arrays.class, "sort", ints(8, 0, 9, 4));
        assertEquals(ints(0), shrunk(call, next -> next.contains(Literal.of(0)::equals)).operand(1));
    }

    @Test
    void aHistoryLosesTheStepsThatDoNotMatter() {
        Recipe fresh = Calls.create(ArrayList.class);
        Recipe cleared = new Recipe.Step(Calls.call(fresh, "clear"));
        Recipe trimmed = new Recipe.Step(Calls.call(cleared, "trimToSize"));
        Predicate<Call> isTrimmed = next -> next.contains(
                part -> part instanceof Recipe.Step step && step.call().callee().getName().equals("trimToSize"));
        Recipe receiver = shrunk(Calls.call(trimmed, "toString"), isTrimmed).operand(0);
        assertEquals(fresh, ((Recipe.Step) receiver).before());
    }

    @Test
    void anOrdinaryValueIsSimplerThanADegenerateOne() {
        assertTrue(Shrinks.cost(Literal.of(1)) < Shrinks.cost(Literal.of(0)));
        assertTrue(Shrinks.cost(Literal.of("abc")) < Shrinks.cost(Literal.of("")));
        assertTrue(Shrinks.cost(Literal.of("")) < Shrinks.cost(Values.nothing(JavaType.STRING)));
        assertTrue(Shrinks.cost(ints(1)) < Shrinks.cost(ints()));
    }
}
