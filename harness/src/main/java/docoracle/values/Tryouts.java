package docoracle.values;

import docoracle.containment.Containment;
import docoracle.containment.Descriptions;
import docoracle.containment.Incident;
import docoracle.containment.Probes;
import docoracle.containment.StaticsWatch;
import docoracle.values.Recipe.Call;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.BaseStream;

/** Builds recipes on trial, and bans the members that keep having to be stopped. */
final class Tryouts {
    private static final int WARM_UPS_LIMIT = 1;
    private static final int STRIKES_LIMIT = 4;
    /** No object that the search builds has so many elements, unless it has no end. */
    private static final int ELEMENTS_LIMIT = 2000;

    final Set<String> threadStarters = new LinkedHashSet<>();

    private final Containment containment;
    private final Builder builder;
    /** How often each member has had to be stopped. */
    private final Map<Executable, Integer> strikes = new HashMap<>();

    private final Registrars registrars = new Registrars();
    private int warmUps;

    Tryouts(Containment containment, Builder builder) {
        this.containment = containment;
        this.builder = builder;
    }

    /** Builds the recipe twice. To look at the object costs more. */
    Tryout of(Recipe recipe, boolean looks) {
        Tryout tryout = new Tryout(recipe);
        Object[] made = new Object[2];
        Containment.Action twice = () -> {
            made[1] = null;
            tryout.dialogue = builder.newDialogue();
            try {
                made[0] = looks ? watched(tryout) : builder.build(recipe);
                made[1] = builder.build(recipe);
            } catch (InvocationTargetException wrapper) {
                tryout.thrown = Descriptions.thrown(wrapper.getCause());
                throw wrapper;
            }
        };
        Probes.watch(tryout.trace);
        StaticsWatch watch = registrars.watchFor(recipe);
        Incident incident = containment.run(watch.around(twice));
        if (incident == Incident.LOOPED && warmUps++ < WARM_UPS_LIMIT) {
            containment.warmUp(() -> builder.build(recipe));
            incident = containment.run(twice);
        }
        Probes.watch(null);
        tryout.incident = incident;
        tryout.thrown = tryout.thrown == null ? null : containment.withoutScratch(tryout.thrown);
        Call last = recipe.lastCall();
        if (incident != null && last != null) {
            int weight = incident == Incident.STARTED_THREAD ? STRIKES_LIMIT : 1;
            if (strikes.merge(last.callee(), weight, Integer::sum) >= STRIKES_LIMIT) {
                builder.ban(last.callee());
            }
            if (containment.leftThread()) {
                threadStarters.add(Signatures.of(last.callee()));
            }
        }
        boolean works = incident == null && made[0] != null && made[1] != null && !registrars.includes(recipe, watch);
        if (works && !containment.changedGlobals() && tryout.dialogue.open() == null) {
            tryout.sample = new Builder.Sample(made[0].getClass(), made[0] == made[1]);
            tryout.isEndless = looks && made[0] != made[1] && isEndless(made[1]);
        }
        return tryout;
    }

    private Object watched(Tryout tryout) throws Throwable {
        Call call = tryout.recipe instanceof Recipe.Stub ? null : tryout.recipe.lastCall();
        Object[] slots = call == null ? null : builder.operands(call);
        boolean isStep = tryout.recipe instanceof Recipe.Step;
        List<Object> before = isStep ? State.leaves(slots[0]) : null;
        Object result;
        try {
            Probes.listen(tryout.trace);
            result = call == null ? builder.build(tryout.recipe) : builder.callIfPermitted(call, slots);
        } finally {
            Probes.listen(null);
        }
        Object object = isStep ? slots[0] : result;
        try {
            tryout.state = State.of(object, !tryout.trace.isUnsettled());
        } catch (RuntimeException unreadable) {
            return object;
        }
        if (isStep) {
            boolean isKnown = before != null && tryout.state.leaves() != null && !tryout.trace.isUnsettled();
            tryout.isIdle = isKnown && tryout.state.isAs(before);
            tryout.hasChanged = isKnown && !tryout.isIdle;
            tryout.givesAnother = result != object && tryout.recipe.type().raw().isInstance(result);
        }
        return object;
    }

    private boolean isEndless(Object object) {
        if (!(object instanceof Iterator || object instanceof Iterable || object instanceof BaseStream)) {
            return false;
        }
        int[] count = {0};
        Incident incident = containment.runOnce(() -> {
            Iterator<?> elements = object instanceof Iterable<?> items
                    ? items.iterator()
                    : object instanceof BaseStream<?, ?> stream ? stream.iterator() : (Iterator<?>) object;
            for (; count[0] < ELEMENTS_LIMIT && elements.hasNext(); count[0]++) {
                elements.next();
            }
        });
        return count[0] == ELEMENTS_LIMIT || incident == Incident.LOOPED;
    }
}
