package docoracle.containment;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** The static state of one class, seen one level deep. A test that changes it could break other tests. */
public final class Statics {
    private final List<Field> fields = new ArrayList<>();

    public Statics(Class<?> owner) {
        for (Field field : owner.getDeclaredFields()) {
            Class<?> type = field.getType();
            boolean canChange = !Modifier.isFinal(field.getModifiers())
                    || Collection.class.isAssignableFrom(type)
                    || Map.class.isAssignableFrom(type)
                    || type.getPackageName().equals("java.util.concurrent.atomic");
            if (Modifier.isStatic(field.getModifiers()) && canChange && field.trySetAccessible()) {
                fields.add(field);
            }
        }
    }

    /** Initializes the class, so it belongs inside a contained call. */
    public Object[] snapshot() throws IllegalAccessException {
        Object[] state = new Object[fields.size()];
        for (int index = 0; index < state.length; index++) {
            Field field = fields.get(index);
            state[index] = Modifier.isFinal(field.getModifiers()) ? summary(field.get(null)) : field.get(null);
        }
        return state;
    }

    /**
     * Puts back the fields that can be assigned, and says whether anything had changed.
     *
     * @param mayCache whether to overlook what a cache does: fill an empty field, or grow a collection
     */
    public boolean restore(Object[] before, boolean mayCache) throws IllegalAccessException {
        Object[] after = snapshot();
        boolean changed = false;
        for (int index = 0; index < before.length; index++) {
            Field field = fields.get(index);
            boolean isFinal = Modifier.isFinal(field.getModifiers());
            if (!Objects.equals(before[index], after[index]) && !(mayCache && (isFinal || before[index] == null))) {
                changed = true;
                if (!isFinal) {
                    field.set(null, before[index]);
                }
            }
        }
        return changed;
    }

    private static Object summary(Object value) {
        if (value instanceof Collection<?> items) {
            return items.size();
        } else if (value instanceof Map<?, ?> map) {
            return map.size();
        } else if (value instanceof AtomicReference<?> reference) {
            return reference.get();
        }
        return value instanceof Number || value instanceof AtomicBoolean ? value.toString() : null;
    }
}
