package docoracle.containment;

import docoracle.containment.FieldUses.Role;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * All that the static fields of the project's loaded classes reach at one moment, less the caches. It follows the
 * fields of the project's own objects, and anyone's arrays, collections and atomic values. Runs no initializer.
 */
final class Snapshot {
    /** The nearest come first, so the limit leaves out only what lies deep in a large table. */
    private static final int OBJECTS_LIMIT = 20_000;

    private static final int ITEMS_LIMIT = 100_000;

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            try {
                return Arrays.stream(type.getDeclaredFields())
                        .filter(field -> !field.getType().isPrimitive() || !Modifier.isFinal(field.getModifiers()))
                        .filter(field -> !field.getName().startsWith("$") && field.trySetAccessible())
                        .toList();
            } catch (LinkageError missing) {
                return List.of();
            }
        }
    };

    /** Something that can change, and the digest that it had. */
    private record Cell(Callable<Long> digest, long value) {}

    private final SubjectLoader loader;
    private final Class<?> subject;
    private final int classes;
    private final Set<Field> watched = new HashSet<>();
    private final List<Cell> cells = new ArrayList<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> waiting = new ArrayDeque<>();

    /** The subject is any of the project's classes. */
    Snapshot(SubjectLoader loader, Class<?> subject) {
        this.loader = loader;
        this.subject = subject;
        List<Class<?>> defined = loader.defined();
        classes = defined.size();
        defined.forEach(type -> staticFields(type).forEach(field -> add(field, null)));
        while (!waiting.isEmpty()) {
            visit(waiting.remove());
        }
    }

    boolean isOutOfDate() {
        if (cells.stream().anyMatch(cell -> digestOr(cell.digest, cell.value + 1) != cell.value)) {
            return true;
        }
        // An initializer leads to a new snapshot, so a class that came after this one started out blank.
        return loader.defined().stream()
                .skip(classes)
                .filter(type -> !loader.fieldUses(type).hasInitializer())
                .flatMap(type -> staticFields(type).stream())
                .filter(field -> !Modifier.isFinal(field.getModifiers()) && role(field) == Role.STATE)
                .anyMatch(field -> !isBlank(value(field, null)));
    }

    /** The lazy static fields that were blank, and now hold an object of the project's. */
    List<Field> newSingletons() {
        return loader.defined().stream()
                .flatMap(type -> staticFields(type).stream())
                .filter(field -> role(field) == Role.LAZY && !watched.contains(field))
                .filter(field -> value(field, null) != null
                        && loader.isOwn(value(field, null).getClass(), subject))
                .toList();
    }

    private List<Field> staticFields(Class<?> type) {
        if (!loader.isOwn(type, subject) || !isSafeToRead(type)) {
            return List.of();
        }
        return FIELDS.get(type).stream()
                .filter(field -> Modifier.isStatic(field.getModifiers()))
                .toList();
    }

    /** Reading a static field initializes its class, and those above it. */
    private boolean isSafeToRead(Class<?> type) {
        if (type == null || type.getClassLoader() != loader || loader.isInitialized(type)) {
            return true;
        }
        return !loader.fieldUses(type).hasInitializer()
                && isSafeToRead(type.getSuperclass())
                && Arrays.stream(type.getInterfaces()).allMatch(own -> isSafeToRead(own) || !hasDefaultMethod(own));
    }

    private static boolean hasDefaultMethod(Class<?> type) {
        try {
            return Arrays.stream(type.getMethods()).anyMatch(method -> method.isDefault());
        } catch (LinkageError missing) {
            return true;
        }
    }

    private Role role(Field field) {
        return loader.fieldUses(field.getDeclaringClass()).role(field.getName());
    }

    private void add(Field field, Object owner) {
        Object value = value(field, owner);
        Role role = role(field);
        if (role == Role.CACHE || role == Role.LAZY && isBlank(value)) {
            return;
        }
        if (owner == null) {
            watched.add(field);
        }
        if (!Modifier.isFinal(field.getModifiers())) {
            cells.add(new Cell(() -> identity(field.get(owner)), identity(value)));
        }
        follow(value);
    }

    private void follow(Object value) {
        if (value != null && !isValue(value) && seen.size() < OBJECTS_LIMIT && seen.add(value)) {
            waiting.add(value);
        }
    }

    private void visit(Object object) {
        boolean isOwn = loader.isOwn(object.getClass(), subject);
        Class<?> type = object.getClass();
        for (; loader.isOwn(type, subject); type = type.getSuperclass()) {
            FIELDS.get(type).stream()
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .forEach(field -> add(field, object));
        }
        // The fields are all that there is to an object that inherits no state from outside the project.
        if (!isOwn || type != Object.class && type != Enum.class && !Modifier.isAbstract(type.getModifiers())) {
            long first = digestOr(() -> contents(object, this::follow), 0);
            Callable<Long> digest = () -> contents(object, item -> {});
            // A view may make new elements each time that it is read.
            if (first != 0 && first == digestOr(digest, 0)) {
                cells.add(new Cell(digest, first));
            }
        }
    }

    /** A digest of what it holds, or 0 if there is no looking into it. */
    private static long contents(Object object, Consumer<Object> each) {
        long digest = 1;
        int left = ITEMS_LIMIT;
        if (object instanceof WeakHashMap) {
            return 0;
        } else if (object instanceof Map<?, ?> map) {
            // A look-up may reorder a map, so the order does not count.
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (left-- == 0) {
                    return map.size();
                }
                each.accept(entry.getKey());
                each.accept(entry.getValue());
                digest += (identity(entry.getKey()) * 31 + 1) * (identity(entry.getValue()) * 2 + 1);
            }
            return digest;
        } else if (object instanceof StringBuilder || object instanceof StringBuffer || object instanceof Number) {
            return 2L * object.toString().hashCode() + 1;
        } else if (object instanceof AtomicBoolean flag) {
            return flag.get() ? 2 : 1;
        } else if (object instanceof Date || object instanceof BitSet) {
            return 2L * object.hashCode() + 1;
        } else if (object.getClass().isArray() && !(object instanceof Object[])) {
            return 2L * Arrays.deepHashCode(new Object[] {object}) + 1;
        }
        Collection<?> items = items(object);
        for (Object item : items == null ? List.of() : items) {
            if (left-- == 0) {
                return digest + items.size();
            }
            each.accept(item);
            digest = digest * 31 + identity(item);
        }
        return items == null ? 0 : digest;
    }

    private static Collection<?> items(Object object) {
        if (object instanceof Object[] array) {
            return Arrays.asList(array);
        } else if (object instanceof AtomicReference<?> reference) {
            return Collections.singleton(reference.get());
        } else if (object instanceof ThreadLocal<?> local) {
            Object value = local.get();
            // A builder that is kept for each thread is scratch space, and an empty holder may be made anew.
            return value instanceof Appendable || isBlank(value) ? List.of() : List.of(value);
        }
        return object instanceof Collection<?> items ? items : null;
    }

    /** A collection may be the code under test, and throw anything. */
    private static long digestOr(Callable<Long> digest, long otherwise) {
        try {
            return digest.call();
        } catch (Exception | LinkageError unreadable) {
            return otherwise;
        }
    }

    private static Object value(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException | LinkageError unreadable) {
            return null;
        }
    }

    private static long identity(Object value) {
        return value != null && isValue(value) ? value.hashCode() * 2L + 1 : System.identityHashCode(value) * 2L;
    }

    private static boolean isValue(Object value) {
        return value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof Number
                        && value instanceof Comparable
                        && value.getClass().getClassLoader() == null;
    }

    private static boolean isBlank(Object value) {
        boolean isOfTheJdk = value != null && value.getClass().getClassLoader() == null;
        return value == null
                || Boolean.FALSE.equals(value)
                || value instanceof Character character && character == 0
                || isOfTheJdk && value instanceof Number number && number.doubleValue() == 0
                || isOfTheJdk && value instanceof Collection<?> items && items.isEmpty()
                || isOfTheJdk && value instanceof Map<?, ?> map && map.isEmpty()
                || value instanceof AtomicReference<?> reference && reference.get() == null
                || value instanceof AtomicBoolean flag && !flag.get();
    }
}
