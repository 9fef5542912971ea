package docoracle.values;

import docoracle.wire.Habits;
import docoracle.wire.Habits.Effect;
import docoracle.wire.Habits.Gives;
import docoracle.wire.Habits.Habit;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Looks a method up in docoracle's table of what methods do. Knows no method's name. */
public final class Effects {
    private final Habits habits;
    private final Map<String, Pattern> patterns = new HashMap<>();

    Effects(Habits habits) {
        this.habits = habits;
    }

    public Effect onReceiver(Method method) {
        Habit habit = habit(method);
        return habit == null ? Effect.ASKS : habit.effect();
    }

    /** Whether it gives something, and its name says that it does no more. */
    boolean surelyAsks(Method method) {
        Habit habit = habit(method);
        return habit != null && habit.effect() == Effect.ASKS && method.getReturnType() != void.class;
    }

    private Habit habit(Method method) {
        Gives result = gives(method.getReturnType(), method.getDeclaringClass());
        for (Habit habit : habits.receiver()) {
            Pattern names = patterns.computeIfAbsent(habit.names(), Pattern::compile);
            if (habit.gives().contains(result)
                    && method.getParameterCount() <= habit.mostParameters()
                    && names.matcher(method.getName()).matches()) {
                return habit;
            }
        }
        return null;
    }

    /** Whether a call with this result is kept from a receiver that other tests would get too. */
    public boolean changesShared(Class<?> result, Class<?> receiver) {
        return habits.changesShared().contains(gives(result, receiver));
    }

    /** Whether a static method that fills a static field means to, as opposed to keeping a cache. */
    public boolean changesStatics(Method method) {
        return habits.changesStatics().contains(gives(method.getReturnType(), method.getDeclaringClass()));
    }

    private static Gives gives(Class<?> result, Class<?> receiver) {
        if (result.isPrimitive()) {
            return result == void.class ? Gives.NOTHING : Gives.PRIMITIVE;
        }
        return result == Object.class
                ? Gives.ANYTHING
                : result.isAssignableFrom(receiver) ? Gives.ITSELF : Gives.ANOTHER;
    }
}
