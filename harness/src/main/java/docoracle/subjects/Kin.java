package docoracle.subjects;

import docoracle.containment.Containment;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Draws subjects that are near another: equal to it by another route, or different in one place. */
public final class Kin {
    private static final int COMPARED_LIMIT = 60;

    private final List<Subject> peers;
    private final Histories histories;
    private final Values values;
    private final Random random;
    private final Map<Subject, List<Subject>> equals = new HashMap<>();

    /** The peers are all the subjects that may stand beside each other. */
    public Kin(List<Subject> peers, Histories histories, Values values, Random random) {
        this.peers = peers;
        this.histories = histories;
        this.values = values;
        this.random = random;
    }

    /** Learns which peers call each other equal, as random pairs seldom do. */
    public void compare(Stage stage, Containment containment) {
        List<Subject> compared = peers.subList(0, Math.min(peers.size(), COMPARED_LIMIT));
        Object[] objects = new Object[compared.size()];
        for (int index = 0; index < objects.length; index++) {
            int own = index;
            containment.run(() -> {
                objects[own] = stage.build(compared.get(own)).object();
                for (int other = 0; other < own; other++) {
                    if (objects[other] != null
                            && (objects[own].equals(objects[other]) || objects[other].equals(objects[own]))) {
                        link(compared.get(own), compared.get(other));
                        link(compared.get(other), compared.get(own));
                    }
                }
            });
        }
    }

    private void link(Subject one, Subject other) {
        List<Subject> known = equals.computeIfAbsent(one, key -> new ArrayList<>());
        if (!known.contains(other)) {
            known.add(other);
        }
    }

    /** A shared subject gets no history. */
    public Subject near(Subject subject, boolean isShared) {
        List<Subject> options =
                switch (random.nextInt(10)) {
                    case 0 -> List.of(subject);
                    case 1, 2 -> equals.getOrDefault(subject, List.of());
                    case 3 -> Move.fewer(subject.moves()).stream()
                            .map(subject::with)
                            .toList();
                    case 4 -> reordered(subject);
                    case 5 -> isShared ? List.of() : longer(subject);
                    case 6, 7 -> subject.varied(call -> changed(call, subject.palette()));
                    default -> List.of();
                };
        return pick(options.isEmpty() ? peers : options);
    }

    private List<Subject> reordered(Subject subject) {
        List<Move> history = new ArrayList<>(subject.history());
        Collections.shuffle(history, random);
        return history.size() < 2 ? List.of() : List.of(subject.fresh().then(history));
    }

    private List<Subject> longer(Subject subject) {
        Move move = histories.any(subject.type(), subject.palette());
        return move == null ? List.of() : List.of(subject.then(List.of(move)));
    }

    /** The call with one of its literals changed, for each of them. */
    private List<Call> changed(Call call, Palette palette) {
        return variants(call, palette).stream().map(Call.class::cast).toList();
    }

    private List<Recipe> variants(Recipe recipe, Palette palette) {
        if (recipe instanceof Recipe.Literal literal
                && literal.value() != null
                && Scalars.covers(recipe.type().raw())) {
            return List.of(other(literal, palette));
        }
        List<Recipe> all = new ArrayList<>();
        for (int index = 0; index < recipe.parts().size(); index++) {
            for (Recipe part : variants(recipe.parts().get(index), palette)) {
                all.add(recipe.withPart(index, part));
            }
        }
        return all;
    }

    /** Those that careless code takes for the same, or too far apart to subtract, come often. */
    private Recipe other(Recipe.Literal literal, Palette palette) {
        Object value = literal.value();
        if (value instanceof String text && random.nextInt(3) == 0) {
            return Recipe.Literal.of(random.nextBoolean() ? text.toUpperCase(Locale.ROOT) : text + " ");
        } else if (value instanceof Double real && real == 0 && random.nextBoolean()) {
            return Recipe.Literal.of(-real);
        } else if (value instanceof Float real && real == 0 && random.nextBoolean()) {
            return Recipe.Literal.of(-real);
        } else if ((value instanceof Integer || value instanceof Long) && palette == Palette.WIDE) {
            return pick(Scalars.edges(value.getClass(), false, true));
        }
        return values.draw(literal.type(), palette.draw(random));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
