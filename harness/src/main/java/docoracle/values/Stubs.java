package docoracle.values;

import docoracle.values.Dialogue.Cue;
import docoracle.values.Draw.Hints;
import docoracle.values.Draw.Mood;
import docoracle.values.Gaps.Gap;
import docoracle.values.Recipe.Answer;
import docoracle.values.Recipe.Answer.Way;
import docoracle.values.Recipe.Stub;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;

/**
 * Invents the answers of stubs. A stub starts with none. It gains one when a run asks for it, and loses those that a
 * run did not use, so a recipe shows just what its outcome may owe to invention.
 */
public final class Stubs {
    /** How often a run is repeated to give its stubs their answers. */
    public static final int TURNS = 12;

    private static final int OBJECTS_LIMIT = 8;

    private final Values values;
    private final Builder builder;
    private final long seed;
    private final Map<List<Object>, List<Answer>> choices = new HashMap<>();

    Stubs(Values values, Builder builder, long seed) {
        this.values = values;
        this.builder = builder;
        this.seed = seed;
    }

    /** The recipe with the next answer to the open cue, or null if there is none. */
    public Recipe answering(Recipe recipe, Cue cue) {
        List<Answer> all = choices(cue);
        Answer last = cue.stub().answer(cue.method());
        int next = last == null ? 0 : all.indexOf(last) + 1;
        Recipe changed = next < all.size() ? with(recipe, cue, all.get(next)) : recipe;
        return changed.equals(recipe) ? null : changed;
    }

    /** The recipe with each other answer to the cue. */
    public List<Recipe> alternatives(Recipe recipe, Cue cue) {
        return choices(cue).stream()
                .filter(answer -> !answer.equals(cue.stub().answer(cue.method())))
                .map(answer -> with(recipe, cue, answer))
                .toList();
    }

    /** The cues that the recipe has answers for. */
    public static Set<Cue> cues(Recipe recipe) {
        Set<Cue> cues = new LinkedHashSet<>();
        recipe.forEach(part -> {
            if (part instanceof Stub stub) {
                stub.answers().forEach(answer -> cues.add(new Cue(stub, answer.method())));
            }
        });
        return cues;
    }

    /** The recipe without the answers that the run did not use. */
    public static Recipe pruned(Recipe recipe, Dialogue dialogue) {
        if (!recipe.contains(Stub.class::isInstance)) {
            return recipe;
        }
        return recipe.withEach(part -> part instanceof Stub stub
                ? stub.withAnswers(stub.answers().stream()
                        .filter(answer -> dialogue.answered().contains(new Cue(stub, answer.method())))
                        .toList())
                : part);
    }

    private static Recipe with(Recipe recipe, Cue cue, Answer answer) {
        List<Answer> answers = new ArrayList<>();
        for (Gap gap : cue.stub().gaps().all()) {
            answers.add(gap.method().equals(cue.method()) ? answer : cue.stub().answer(gap.method()));
        }
        answers.removeIf(Objects::isNull);
        return replaced(recipe, cue.stub(), cue.stub().withAnswers(answers));
    }

    /** An answer may hold a stub like the one that gives it, so the new stub is not searched in its turn. */
    private static Recipe replaced(Recipe recipe, Stub old, Stub stub) {
        return recipe.equals(old)
                ? stub
                : recipe.withParts(recipe.parts().stream()
                        .map(part -> replaced(part, old, stub))
                        .toList());
    }

    /** The likeliest to let a call go on comes first. */
    private List<Answer> choices(Cue cue) {
        List<Object> key = List.of(cue.stub().type(), cue.method(), values.areUnfinished());
        if (!choices.containsKey(key)) {
            // Building an answer may come to the same question.
            choices.put(key, List.of());
            Gap gap = cue.stub().gaps().all().stream()
                    .filter(own -> own.method().equals(cue.method()))
                    .findFirst()
                    .orElseThrow();
            choices.put(key, invent(cue.stub().type(), gap));
        }
        return choices.get(key);
    }

    private List<Answer> invent(JavaType owner, Gap gap) {
        Method method = gap.method();
        Random random = new Random(seed * 31 + Signatures.of(method).hashCode());
        Bindings bindings = new Bindings(values.catalog());
        Set<Answer> answers = new LinkedHashSet<>();
        if (!gap.isVoid()) {
            // What a repository saves, it gives back, and a builder gives itself.
            List<JavaType> slots = new ArrayList<>(gap.parameters());
            slots.add(0, owner);
            for (int slot = slots.size() - 1; slot >= 0; slot--) {
                Class<?> result = gap.result().raw();
                boolean isTelling = !Scalars.covers(result) && (slot > 0 || result != Object.class);
                if (isTelling && bindings.fits(slots.get(slot), gap.result())) {
                    answers.add(new Answer(method, Way.GIVES, null, slot));
                }
            }
            results(gap.result(), random).forEach(value -> answers.add(new Answer(method, Way.GIVES, value, 0)));
        }
        for (Class<?> exception : builder.referee().exceptions(gap.declarations())) {
            Recipe value = values.draw(JavaType.of(exception), new Draw(random, Mood.ORDINARY, Hints.NONE, 1));
            if (value != null && mayThrow(method, exception)) {
                answers.add(new Answer(method, Way.THROWS, value, 0));
            }
        }
        return List.copyOf(answers);
    }

    private static boolean mayThrow(Method method, Class<?> exception) {
        return RuntimeException.class.isAssignableFrom(exception)
                || List.of(method.getExceptionTypes()).stream().anyMatch(own -> own.isAssignableFrom(exception));
    }

    private List<Recipe> results(JavaType type, Random random) {
        Class<?> raw = type.raw();
        Draw ordinary = new Draw(random, Mood.ORDINARY, Hints.NONE, 1);
        List<Recipe> results = new ArrayList<>();
        if (JavaType.unboxed(raw) == boolean.class) {
            return List.copyOf(Scalars.edges(raw, false, false));
        } else if (Scalars.isNumeric(raw)) {
            List.of(1, 0, 100, -1).forEach(number -> results.add(Scalars.number(JavaType.unboxed(raw), number)));
        } else if (Containers.covers(raw)) {
            List<Recipe> elements = Map.class.isAssignableFrom(raw) ? List.of() : objects(type.argument(0), ordinary);
            elements.forEach(element -> results.add(Containers.of(type, 1, wanted -> element)));
            results.add(Math.min(1, results.size()), Containers.of(type, 0, null));
            results.add(values.draw(type, ordinary));
        } else {
            results.addAll(objects(type, ordinary));
        }
        results.removeIf(Objects::isNull);
        return results;
    }

    /** For an entity, one in each of its phases. */
    private List<Recipe> objects(JavaType type, Draw draw) {
        List<Recipe> objects = new ArrayList<>();
        objects.add(values.draw(type, draw));
        objects.addAll(values.kinds(type, draw.depth));
        return objects.stream()
                .filter(Objects::nonNull)
                .distinct()
                .limit(OBJECTS_LIMIT)
                .toList();
    }
}
