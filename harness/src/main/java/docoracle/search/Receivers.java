package docoracle.search;

import docoracle.values.Bindings;
import docoracle.values.Draw;
import docoracle.values.JavaType;
import docoracle.values.Pools.Instance;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Signatures;
import docoracle.values.Steps;
import docoracle.values.Values;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The objects that a member can be called on, the simplest first. An inner class's constructor is called on one too. */
final class Receivers {
    final List<Recipe> all = new ArrayList<>();

    private final Set<Recipe> shared = new HashSet<>();

    Receivers(Job job, Executable member, Draw draw) {
        Values values = job.values();
        for (Instance instance :
                Call.needsReceiver(member) ? values.instances(Signatures.receiver(member)) : List.<Instance>of()) {
            Recipe recipe = instance.recipe();
            // A stub's own answer proves nothing, and nothing can be passed for a captured wildcard.
            boolean isInvented = Modifier.isAbstract(member.getModifiers())
                    && (Steps.root(recipe) instanceof Recipe.Stub
                            || job.loader().testCode().includes(instance.runtimeClass()));
            if (!isInvented
                    && Values.blankCall(member, recipe, new Bindings(job.catalog())).parameters().stream()
                            .allMatch(type -> type.bound() == JavaType.Bound.EXACT)) {
                all.add(recipe);
            }
            if (instance.isShared()) {
                shared.add(recipe);
            }
        }
        if (member instanceof Method method && method.isDefault()) {
            Optional.ofNullable(values.lambda(member.getDeclaringClass(), draw)).ifPresent(all::add);
        }
    }

    /** Whether other tests would get the same object, and it can change. */
    boolean isShared(Recipe receiver) {
        return shared.contains(receiver);
    }
}
