package docoracle.lawsearch;

import docoracle.subjects.Move;
import docoracle.subjects.Subject;
import docoracle.values.Recipe;
import docoracle.values.Shrinks;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Values for a property's variables.
 *
 * @param drawn for each variable after the first: a {@link Subject}, a {@link Recipe}, a {@link Move.Visit} for a
 *     use, or the variable's role if its value follows from the subject
 */
record Assignment(Property property, Property.Typing typing, Subject subject, List<Object> drawn) {
    private static final List<String> PLAIN_WORDS = List.of("abc", "def", "ghi");

    Assignment on(Subject other) {
        return new Assignment(property, typing, other, drawn);
    }

    Assignment with(int variable, Object value) {
        List<Object> others = new ArrayList<>(drawn);
        others.set(variable - 1, value);
        return new Assignment(property, typing, subject, others);
    }

    int size() {
        return drawn.size() + 1;
    }

    /** The subject that the variable holds, or null if it holds none. */
    Subject subjectAt(int variable) {
        return switch (property.roles.get(variable)) {
            case SUBJECT, TWIN -> subject;
            case UNASKED_TWIN -> subject.with(subject.moves().stream()
                    .filter(move -> !property.isQuestion(move))
                    .toList());
            case ALIKE -> (Subject) drawn.get(variable - 1);
            default -> null;
        };
    }

    /** The subject, and those that go with it. */
    List<Subject> subjects() {
        return IntStream.range(0, size())
                .mapToObj(this::subjectAt)
                .filter(Objects::nonNull)
                .toList();
    }

    Recipe valueAt(int variable) {
        return (Recipe) drawn.get(variable - 1);
    }

    List<Move> movesAt(int variable) {
        return ((Move.Visit) drawn.get(variable - 1)).moves();
    }

    /** The slot of the root's call that a sink variable stands for, or -1. */
    int sinkSlot(int variable) {
        return subject.slotOf(typing.variables().get(variable).raw());
    }

    /** The moves of the variable that uses the subject, if there is one. */
    List<Move> use() {
        int variable = property.roles.indexOf(Property.Role.USE);
        return variable < 0 ? List.of() : movesAt(variable);
    }

    boolean hasNull() {
        return Stream.concat(Stream.of(subject), drawn.stream())
                .flatMap(value -> value instanceof Subject own
                        ? own.recipes()
                        : value instanceof Move move ? move.calls().stream() : Stream.of(value))
                .anyMatch(value -> value instanceof Recipe recipe && recipe.contains(Recipe::isNull));
    }

    double cost() {
        double cost = subject.cost();
        for (Object value : drawn) {
            if (value instanceof Subject other) {
                cost += other.cost();
            } else if (value instanceof Recipe recipe) {
                cost += Shrinks.cost(recipe);
            } else if (value instanceof Move move) {
                cost += Move.cost(List.of(move));
            }
        }
        return cost;
    }

    /** Assignments that are simpler in one place, the boldest change first. Some may cost more. */
    List<Assignment> simpler() {
        List<Assignment> all = new ArrayList<>();
        List<Subject> subjects = subject.simpler();
        subjects.forEach(other -> all.add(on(other)));
        for (int variable = 1; variable < size(); variable++) {
            int own = variable;
            Object value = drawn.get(variable - 1);
            if (value instanceof Subject alike) {
                // Two objects that must stay equal have to shrink together.
                if (alike.equals(subject)) {
                    subjects.forEach(other -> all.add(on(other).with(own, other)));
                }
                all.add(on(subject.fresh()).with(own, alike.fresh()));
                alike.simpler().forEach(other -> all.add(with(own, other)));
            } else if (value instanceof Recipe recipe) {
                Shrinks.ofValue(recipe).stream()
                        .filter(other -> !isNegativeCount(own, other))
                        .forEach(other -> all.add(with(own, other)));
            } else if (value instanceof Move.Visit visit) {
                List<List<Move>> options = new ArrayList<>(Move.fewer(visit.moves()));
                options.removeIf(moves -> moves.isEmpty() || !(moves.get(moves.size() - 1) instanceof Move.Step));
                options.addAll(Move.varied(visit.moves(), Shrinks::of));
                options.forEach(moves -> all.add(with(own, new Move.Visit(moves))));
            }
        }
        // An index that was past a dropped element has to come down with it.
        Move.fewer(subject.moves())
                .forEach(moves -> all.add(on(subject.with(moves)).withLiterals(Assignment::lowered)));
        all.addAll(renamed());
        return all;
    }

    private static Recipe.Literal lowered(Recipe.Literal literal) {
        return literal.value() instanceof Integer number && number > 0 ? Recipe.Literal.of(number - 1) : literal;
    }

    /** The assignment with a plain word in every place of one odd word, for each such word. */
    private List<Assignment> renamed() {
        Set<Object> words = new LinkedHashSet<>();
        withLiterals(literal -> {
            words.add(literal.value());
            return literal;
        });
        return PLAIN_WORDS.stream()
                .filter(plain -> !words.contains(plain))
                .limit(1)
                .flatMap(plain -> words.stream()
                        .filter(word -> word instanceof String && !PLAIN_WORDS.contains(word))
                        .map(word -> withLiterals(own -> word.equals(own.value()) ? Recipe.Literal.of(plain) : own)))
                .toList();
    }

    private Assignment withLiterals(UnaryOperator<Recipe.Literal> change) {
        List<Object> others = new ArrayList<>();
        for (Object value : drawn) {
            if (value instanceof Subject other) {
                others.add(other.withLiterals(change));
            } else if (value instanceof Recipe recipe) {
                others.add(recipe.withLiterals(change));
            } else {
                others.add(value instanceof Move move ? move.withLiterals(change) : value);
            }
        }
        return new Assignment(property, typing, subject.withLiterals(change), others);
    }

    private boolean isNegativeCount(int variable, Recipe value) {
        return typing.variables().get(variable).raw() == int.class && (int) ((Recipe.Literal) value).value() < 0;
    }
}
