package docoracle.values;

import docoracle.values.Pools.Instance;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The recipes that work for one type at one depth, and what they have shown so far. */
final class Pool {
    final JavaType type;
    final int depth;
    final List<Instance> instances = new ArrayList<>();
    /** The edges that the last calls of the instances took. */
    final BitSet edges = new BitSet();
    /** How many instances the searches of members have left here. */
    int gifts;

    private final Set<String> outlines = new HashSet<>();
    private final Set<Recipe> recipes = new HashSet<>();
    private final Catalog catalog;

    Pool(JavaType type, int depth, Catalog catalog) {
        this.type = type;
        this.depth = depth;
        this.catalog = catalog;
    }

    boolean has(Recipe recipe) {
        return recipes.contains(recipe);
    }

    /** Whether the object is unlike all that are here. */
    boolean lacksLike(Tryout tryout) {
        return tryout.works() && tryout.state != null && !outlines.contains(tryout.state.outline());
    }

    /** Whether it works, and is new. */
    boolean add(Tryout tryout) {
        Builder.Sample sample = tryout.sample;
        boolean isStep = tryout.recipe instanceof Recipe.Step;
        if (sample == null || !type.raw().isAssignableFrom(sample.runtimeClass()) || isStep && sample.isShared()) {
            return false;
        } else if (tryout.isEndless && instances.stream().anyMatch(own -> !own.isEndless())
                || !recipes.add(tryout.recipe)) {
            return false;
        }
        tryout.trace.extend(edges);
        boolean isShared = sample.isShared() && catalog.canChange(sample.runtimeClass());
        String outline = tryout.state == null ? "" : tryout.state.outline();
        String phase = tryout.state == null ? "" : tryout.state.phase();
        outlines.add(outline);
        return instances.add(
                new Instance(tryout.recipe, sample.runtimeClass(), isShared, tryout.isEndless, phase, outline));
    }

    /** Puts the simplest first. */
    void sort() {
        instances.sort(Comparator.comparingDouble(Instance::cost));
    }

    /** The simplest in each phase, and then the simplest with each other outline. */
    List<Instance> kinds() {
        Set<String> seen = new HashSet<>();
        List<Instance> kinds = new ArrayList<>();
        instances.stream().filter(own -> seen.add(own.phase())).forEach(kinds::add);
        kinds.forEach(own -> seen.add(own.outline()));
        instances.stream().filter(own -> seen.add(own.outline())).forEach(kinds::add);
        return type.raw().isEnum() ? instances : kinds;
    }
}
