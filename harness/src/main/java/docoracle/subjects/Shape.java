package docoracle.subjects;

import docoracle.values.JavaType;
import java.lang.reflect.Method;

/**
 * A kind of subject: roots of one kind, or the views of one class that an accessor gives on another shape.
 *
 * @param parent null for a root
 * @param accessor null for a root
 */
public record Shape(Roots.Kind kind, Shape parent, Method accessor, JavaType type, Class<?> runtimeClass) {
    public int depth() {
        return parent == null ? 0 : 1 + parent.depth();
    }

    /** Whether the other is this one, or one that this is a view of. */
    public boolean comesFrom(Shape other) {
        return this == other || parent != null && parent.comesFrom(other);
    }
}
