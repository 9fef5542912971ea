package docoracle.containment;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Tells whether actions change what the static fields of the project's classes reach. Filling a cache is no change,
 * and nor is anything that an initializer does. Nothing is put back.
 */
public final class StaticsWatch {
    private static volatile StaticsWatch running;

    private final Class<?> subject;
    private final Thread thread = Thread.currentThread();
    /** Those that the last run made. */
    private final Set<Field> singletons = new LinkedHashSet<>();
    /** Null while an initializer runs, or while it is being taken or compared. */
    private Snapshot snapshot;

    private boolean isPaused;
    private boolean hasChanged;

    /** The project is the jar of this class, and all folders of classes. It may be null. */
    public StaticsWatch(Class<?> subject) {
        this.subject = subject;
    }

    /** Whether any run so far has made a change. */
    public boolean hasChanged() {
        return hasChanged;
    }

    /**
     * The action, watched. Looking into a collection may run the code under test, so it is to be contained. A change
     * to a singleton that the action itself has made shows only in a second run.
     */
    public Containment.Action around(Containment.Action action) {
        if (subject == null || !(subject.getClassLoader() instanceof SubjectLoader)) {
            return action;
        }
        return () -> {
            singletons.forEach(StaticsWatch::renew);
            singletons.clear();
            take();
            isPaused = false;
            running = this;
            try {
                action.run();
            } finally {
                running = null;
                compare();
            }
        };
    }

    /** An outermost initializer starts. */
    static void pause() {
        StaticsWatch watch = running;
        if (watch != null && watch.thread == Thread.currentThread() && watch.snapshot != null) {
            watch.compare();
            watch.isPaused = true;
        }
    }

    /** It has ended, and the state that it leaves is the one to keep. */
    static void resume() {
        StaticsWatch watch = running;
        if (watch != null && watch.thread == Thread.currentThread() && watch.isPaused) {
            watch.isPaused = false;
            watch.take();
        }
    }

    private void take() {
        snapshot = new Snapshot((SubjectLoader) subject.getClassLoader(), subject);
    }

    private void compare() {
        Snapshot before = snapshot;
        snapshot = null;
        if (before != null && !hasChanged) {
            hasChanged = before.isOutOfDate();
            singletons.addAll(before.newSingletons());
        }
    }

    /** Has a lazy field filled again, so that it holds an object which no action has touched. */
    private static void renew(Field field) {
        Class<?> owner = field.getDeclaringClass();
        String name = ((SubjectLoader) owner.getClassLoader()).fieldUses(owner).filler(field.getName());
        if (name == null) {
            return;
        }
        try {
            Method filler = owner.getDeclaredMethod(name);
            filler.setAccessible(true);
            Object used = field.get(null);
            field.set(null, null);
            try {
                filler.invoke(null);
            } finally {
                field.set(null, field.get(null) == null ? used : field.get(null));
            }
        } catch (ReflectiveOperationException | LinkageError onlyOnce) {
            // The used object stays, and a change to it that is repeated may go unseen.
        }
    }
}
