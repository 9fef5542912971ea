package docoracle.search;

import docoracle.containment.TestCode;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Tells the receivers that run code which a member's text does not bind, or which is not the project's. */
final class Overrides {
    private final Job job;
    private final Plan plan;
    private final Executable member;
    private final Map<Class<?>, Class<?>> implementers = new HashMap<>();

    Overrides(Job job, Plan plan, Executable member) {
        this.job = job;
        this.plan = plan;
        this.member = member;
    }

    boolean includes(Object receiver) {
        return receiver != null && isExempt(receiver.getClass());
    }

    /** Whether the receiver runs other code than the member's own. */
    boolean isOverriddenBy(Object receiver) {
        return receiver != null && implementer(receiver.getClass()) != member.getDeclaringClass();
    }

    private boolean isExempt(Class<?> receiver) {
        Class<?> implementer = implementer(receiver);
        if (TestCode.isMock(receiver.getName()) || job.loader().testCode().includes(implementer)) {
            return true;
        }
        return implementer != member.getDeclaringClass()
                && (job.catalog().isPlatform(implementer) || plan.exempts(implementer));
    }

    private Class<?> implementer(Class<?> receiver) {
        return implementers.computeIfAbsent(receiver, this::findImplementer);
    }

    private Class<?> findImplementer(Class<?> receiver) {
        try {
            for (Class<?> type = receiver; type != null; type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals(member.getName())
                            && Arrays.equals(method.getParameterTypes(), member.getParameterTypes())) {
                        return type;
                    }
                }
            }
            return receiver.getMethod(member.getName(), member.getParameterTypes())
                    .getDeclaringClass();
        } catch (NoSuchMethodException | LinkageError unknown) {
            return Object.class;
        }
    }
}
