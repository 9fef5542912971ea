package docoracle.lawsearch;

import docoracle.subjects.Histories;
import docoracle.subjects.Move;
import docoracle.subjects.Palette;
import docoracle.subjects.Repertoire;
import docoracle.subjects.Subject;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Values;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Draws values for the variables of a property, to go with a subject. */
final class Draws {
    /** An {@code int} variable is an index or a count, and most of those that fit are small. */
    private static final int[] COUNTS = {0, 0, 0, 1, 1, 1, 2, 2, 3, 4};

    private static final int LARGEST_COUNT = 24;

    private final Values values;
    private final Histories histories;
    private final Repertoire repertoire;
    private final Random random;

    Draws(Values values, Histories histories, Repertoire repertoire, Random random) {
        this.values = values;
        this.histories = histories;
        this.repertoire = repertoire;
        this.random = random;
    }

    /**
     * Null if some variable can have no value.
     *
     * @param alike gives a subject near the given one, for a variable of the given type
     * @param turn counts the draws for this property, so that each method gets its turn to be used
     */
    Assignment draw(
            Property property,
            Property.Typing typing,
            Subject subject,
            BiFunction<Subject, JavaType, Subject> alike,
            int turn) {
        List<Object> drawn = new ArrayList<>();
        for (int variable = 1; variable < property.roles.size(); variable++) {
            Property.Role role = property.roles.get(variable);
            JavaType type = typing.variables().get(variable);
            drawn.add(
                    switch (role) {
                        case SUBJECT, TWIN -> role;
                        case UNASKED_TWIN -> subject.moves().stream().anyMatch(property::isQuestion) ? role : null;
                        case SINK -> subject.views().isEmpty() && subject.slotOf(type.raw()) > 0 ? role : null;
                        case ALIKE -> alike.apply(subject, type);
                        case USE -> use(subject, turn);
                        case QUESTION -> question(subject);
                        case VALUE -> value(type, subject);
                        case VALUE_OR_NULL -> random.nextInt(5) == 0 ? Values.nothing(type) : value(type, subject);
                    });
        }
        return drawn.contains(null) ? null : new Assignment(property, typing, subject, drawn);
    }

    private Recipe value(JavaType type, Subject subject) {
        if (type.raw() == int.class) {
            boolean isFar = subject.palette() == Palette.MANY && random.nextBoolean();
            return Recipe.Literal.of(isFar ? random.nextInt(LARGEST_COUNT) : COUNTS[random.nextInt(COUNTS.length)]);
        } else if ((type.raw() == Integer.class || type.raw() == Long.class) && random.nextInt(8) == 0) {
            return pick(Scalars.edges(type.raw(), false, true));
        }
        Palette palette =
                subject.palette() == Palette.WIDE || random.nextInt(8) != 0 ? subject.palette() : Palette.MANY;
        return values.draw(type, palette.draw(random));
    }

    private Move use(Subject subject, int turn) {
        Repertoire.Methods methods = repertoire.of(subject.type().raw());
        List<Move> moves = null;
        if (turn % 2 == 1 && !methods.views().isEmpty()) {
            moves = histories.visit(subject.type(), subject.palette(), Repertoire.Methods::all);
        } else if (!methods.all().isEmpty()) {
            Method method = methods.all().get(turn / 2 % methods.all().size());
            moves = Stream.ofNullable(histories.step(subject.type(), method, subject.palette()))
                    .toList();
        }
        Move.Visit visit = moves == null || moves.isEmpty() ? null : new Move.Visit(moves);
        return visit != null && visit.calls().stream().map(Call::callee).allMatch(Repertoire::throwsOnlyUnchecked)
                ? visit
                : null;
    }

    private Move question(Subject subject) {
        List<Method> questions = repertoire.of(subject.type().raw()).all().stream()
                .filter(method -> method.getParameterCount() == 0 && method.getReturnType() != void.class)
                .toList();
        return questions.isEmpty()
                ? null
                : new Move.Visit(List.of(histories.step(subject.type(), pick(questions), subject.palette())));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
