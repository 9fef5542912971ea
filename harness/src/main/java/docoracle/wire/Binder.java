package docoracle.wire;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Reads and writes messages by their Java types, in the form that serde gives the same types in Rust. Knows
 * no message.
 *
 * <ul>
 *   <li>A record is an object with a key for each component. Any other key is an error.
 *   <li>Only an {@code Optional} may be null or missing.
 *   <li>An enum's constant is its name in kebab case.
 *   <li>A sealed interface is a Rust enum, with a record for each variant: {@code "name"} if the record has no
 *       component, {@code {"name": value}} if its only one is called {@code value}, and else {@code {"name": {...}}}.
 *   <li>The rest are {@code List}, {@code Map} from strings, {@code String}, {@code int}, {@code long} and
 *       {@code boolean}.
 * </ul>
 */
public final class Binder {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    private static final ClassValue<List<Shape>> VARIANTS = new ClassValue<>() {
        @Override
        protected List<Shape> computeValue(Class<?> type) {
            return Arrays.stream(type.getPermittedSubclasses()).map(SHAPES::get).toList();
        }
    };

    private Binder() {}

    /** The text and the type disagree. The message starts with the keys that lead to the place. */
    public static final class Mismatch extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        private Mismatch(String message) {
            super(message);
        }

        private Mismatch under(String key) {
            return new Mismatch(key + ": " + getMessage());
        }
    }

    public static <T> T read(String text, Class<T> type) {
        try {
            return type.cast(bind(Json.parse(text), type));
        } catch (Mismatch mismatch) {
            throw mismatch.under(type.getSimpleName());
        }
    }

    /** One line of ASCII. */
    public static <T> String write(T message, Class<T> type) {
        StringBuilder out = new StringBuilder();
        Json.write(unbind(message, type), out);
        return out.toString();
    }

    private static Object bind(Object tree, Type type) {
        Class<?> raw = raw(type);
        if (raw == Optional.class) {
            return tree == null ? Optional.empty() : Optional.of(bind(tree, content(type)));
        } else if (raw == String.class) {
            return as(String.class, tree, "a string");
        } else if (raw == boolean.class || raw == Boolean.class) {
            return as(Boolean.class, tree, "true or false");
        } else if (raw == long.class || raw == Long.class) {
            return as(Long.class, tree, "a number");
        } else if (raw == int.class || raw == Integer.class) {
            long number = as(Long.class, tree, "a number");
            if (number != (int) number) {
                throw new Mismatch(number + " is not an int");
            }
            return (int) number;
        } else if (raw == List.class) {
            List<Object> items = new ArrayList<>();
            for (Object item : as(List.class, tree, "an array")) {
                items.add(bind(item, content(type)));
            }
            return Collections.unmodifiableList(items);
        } else if (raw == Map.class) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : object(tree).entrySet()) {
                entries.put(entry.getKey(), bind(entry.getValue(), content(type)));
            }
            return Collections.unmodifiableMap(entries);
        } else if (raw.isEnum()) {
            return bindConstant(as(String.class, tree, "a string"), raw);
        }
        return raw.isInterface() ? bindVariant(tree, raw) : bindRecord(object(tree), SHAPES.get(raw));
    }

    private static Object bindConstant(String name, Class<?> type) {
        for (Object constant : type.getEnumConstants()) {
            if (nameOf((Enum<?>) constant).equals(name)) {
                return constant;
            }
        }
        throw new Mismatch("unknown variant " + name);
    }

    private static Object bindVariant(Object tree, Class<?> type) {
        Map<?, ?> tagged = tree instanceof String ? Map.of(tree, Map.of()) : object(tree);
        if (tagged.size() != 1) {
            throw new Mismatch("expected one variant, and found " + tagged.keySet());
        }
        Object tag = tagged.keySet().iterator().next();
        for (Shape shape : VARIANTS.get(type)) {
            if (shape.tag.equals(tag)) {
                Object content = tagged.get(tag);
                Map<?, ?> object = shape.isWrapper() ? Collections.singletonMap("value", content) : object(content);
                return bindRecord(object, shape);
            }
        }
        throw new Mismatch("unknown variant " + tag);
    }

    private static Object bindRecord(Map<?, ?> object, Shape shape) {
        for (Object key : object.keySet()) {
            if (!shape.keys.contains(key)) {
                throw new Mismatch("unknown key " + key);
            }
        }
        Object[] components = new Object[shape.keys.size()];
        for (int index = 0; index < components.length; index++) {
            String key = shape.keys.get(index);
            Type type = shape.types.get(index);
            if (!object.containsKey(key) && raw(type) != Optional.class) {
                throw new Mismatch("missing key " + key);
            }
            try {
                components[index] = bind(object.get(key), type);
            } catch (Mismatch mismatch) {
                throw mismatch.under(key);
            }
        }
        return shape.make(components);
    }

    private static Object unbind(Object value, Type type) {
        if (value == null) {
            throw new Mismatch("null in place of " + type.getTypeName());
        } else if (value instanceof Optional<?> optional) {
            return optional.isPresent() ? unbind(optional.get(), content(type)) : null;
        } else if (value instanceof String
                || value instanceof Boolean
                || value instanceof Integer
                || value instanceof Long) {
            return value;
        } else if (value instanceof Enum<?> constant) {
            return nameOf(constant);
        } else if (value instanceof List<?> items) {
            List<Object> trees = new ArrayList<>();
            for (Object item : items) {
                trees.add(unbind(item, content(type)));
            }
            return trees;
        }
        Map<Object, Object> object = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                object.put(entry.getKey(), unbind(entry.getValue(), content(type)));
            }
            return object;
        }
        Shape shape = SHAPES.get(value.getClass());
        for (int index = 0; index < shape.keys.size(); index++) {
            object.put(shape.keys.get(index), unbind(shape.component(value, index), shape.types.get(index)));
        }
        if (!raw(type).isInterface()) {
            return object;
        }
        return object.isEmpty()
                ? shape.tag
                : Collections.singletonMap(shape.tag, shape.isWrapper() ? object.get("value") : object);
    }

    private static String nameOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static Map<?, ?> object(Object tree) {
        return as(Map.class, tree, "an object");
    }

    private static <T> T as(Class<T> type, Object tree, String expected) {
        if (!type.isInstance(tree)) {
            throw new Mismatch("expected " + expected + ", and found " + tree);
        }
        return type.cast(tree);
    }

    private static Class<?> raw(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    /** What an optional, a list or a map holds. */
    private static Type content(Type type) {
        Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
        return arguments[arguments.length - 1];
    }

    /** What reflection says of a record, which is too slow to ask for each message. */
    private static final class Shape {
        final List<String> keys = new ArrayList<>();
        final List<Type> types = new ArrayList<>();
        /** Its name as a variant. */
        final String tag;

        private final List<Method> accessors = new ArrayList<>();
        private final Constructor<?> constructor;

        Shape(Class<?> type) {
            if (!type.isRecord()) {
                throw new IllegalStateException("a message cannot hold a " + type.getName());
            }
            List<Class<?>> erasures = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                keys.add(component.getName());
                types.add(component.getGenericType());
                erasures.add(component.getType());
                component.getAccessor().setAccessible(true);
                accessors.add(component.getAccessor());
            }
            StringBuilder name = new StringBuilder();
            for (char letter : type.getSimpleName().toCharArray()) {
                boolean startsWord = Character.isUpperCase(letter) && !name.isEmpty();
                name.append(startsWord ? "-" : "").append(Character.toLowerCase(letter));
            }
            tag = name.toString();
            try {
                constructor = type.getDeclaredConstructor(erasures.toArray(new Class<?>[0]));
                constructor.setAccessible(true);
            } catch (NoSuchMethodException impossible) {
                throw new IllegalStateException(impossible);
            }
        }

        boolean isWrapper() {
            return keys.size() == 1 && keys.get(0).equals("value");
        }

        Object make(Object[] components) {
            try {
                return constructor.newInstance(components);
            } catch (ReflectiveOperationException refused) {
                throw new IllegalStateException(refused);
            }
        }

        Object component(Object record, int index) {
            try {
                return accessors.get(index).invoke(record);
            } catch (ReflectiveOperationException refused) {
                throw new IllegalStateException(refused);
            }
        }
    }
}
