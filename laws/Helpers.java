package docoracle.laws;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** What the laws of several families need. A printed test carries those that it calls. */
final class Helpers {
    private Helpers() {}

    static <E> List<E> elementsOf(Iterable<E> source) {
        List<E> elements = new ArrayList<>();
        for (E element : source) {
            elements.add(element);
        }
        return elements;
    }

    static void attempt(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException refusal) {
            // Refusing is as good as doing nothing.
        }
    }

    @SuppressWarnings("unchecked")
    static <T> T cloneOf(T original) throws Exception {
        try {
            return (T) original.getClass().getMethod("clone").invoke(original);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause() instanceof Exception ? (Exception) wrapper.getCause() : wrapper;
        }
    }

    @SuppressWarnings("unchecked")
    static <T> T serialCopy(T original) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return Class.forName(
                        type.getName(), false, Thread.currentThread().getContextClassLoader());
            }
        }) {
            return (T) in.readObject();
        } catch (IOException unreadable) {
            throw new AssertionError("what was written cannot be read back", unreadable);
        }
    }
}
