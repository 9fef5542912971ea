package docoracle.aspects;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.aspectj.lang.JoinPoint;
import org.aspectj.lang.Signature;
import org.aspectj.lang.reflect.ConstructorSignature;
import org.aspectj.lang.reflect.MethodSignature;

/** Watches the calls of one class for its aspect. */
public final class Monitor {
    /** What a call that breaks a precondition does: warn, fail or ignore. */
    private static final String SETTING = "docoracle.preconditions";

    private static final ThreadLocal<Strand> STRANDS = ThreadLocal.withInitial(Strand::new);
    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

    /** The calls that one thread has under way. */
    private static final class Strand {
        final Map<JoinPoint, Judge> judges = new IdentityHashMap<>();
        /** The calls that an oracle makes are not watched. */
        boolean isEvaluating;
    }

    private final String subject;
    private final Function<String, Contract> contracts;
    private final Map<JoinPoint.StaticPart, Site> sites = new ConcurrentHashMap<>();

    /** The function gives the contract of a signature in the subject class, or null. */
    public Monitor(String subject, Function<String, Contract> contracts) {
        this.subject = subject;
        this.contracts = contracts;
    }

    /** Before the member's body. */
    public void entered(JoinPoint point) {
        Strand strand = STRANDS.get();
        if (strand.isEvaluating) {
            return;
        }
        strand.isEvaluating = true;
        try {
            Site site = sites.computeIfAbsent(point.getStaticPart(), Site::new);
            Object receiver = site.member instanceof Method ? point.getThis() : null;
            if (site.contract == null || site.isOverriddenIn(receiver)) {
                return;
            }
            Judge judge = new Judge(site.contract, new Call(site.member, receiver, point.getArgs()));
            if (judge.unmet == null) {
                strand.judges.put(point, judge);
            } else {
                blameCaller(judge);
            }
        } finally {
            strand.isEvaluating = false;
        }
    }

    /** After the member's body has returned. */
    public void returned(JoinPoint point, Object result) {
        conclude(point, judge -> judge.returned(result));
    }

    /** After the member's body has thrown. */
    public void threw(JoinPoint point, Throwable thrown) {
        conclude(point, judge -> judge.threw(thrown));
    }

    private static void conclude(JoinPoint point, Function<Judge, BrokenContract> verdict) {
        Strand strand = STRANDS.get();
        Judge judge = strand.judges.remove(point);
        if (judge == null) {
            return;
        }
        strand.isEvaluating = true;
        try {
            BrokenContract broken = verdict.apply(judge);
            if (broken != null) {
                // The code under test may catch the error, or be on a thread that no test watches.
                report(broken.getMessage());
                throw broken;
            }
        } finally {
            strand.isEvaluating = false;
        }
    }

    private static void blameCaller(Judge judge) {
        String message = "broken-precondition: the caller may not call " + Values.show(judge.call) + "\n  " + judge.unmet.sentence;
        String setting = System.getProperty(SETTING, "warn");
        if (setting.equals("fail")) {
            throw new BrokenPrecondition(message);
        } else if (setting.equals("warn")) {
            report(message);
        } else if (!setting.equals("ignore")) {
            throw new Error("-D" + SETTING + " takes warn, fail or ignore, not " + setting);
        }
    }

    /** Once for each sentence, which is the message's last line. */
    private static void report(String message) {
        if (REPORTED.add(message.substring(message.lastIndexOf('\n')))) {
            System.err.println("docoracle: " + message);
        }
    }

    /** A woven member. */
    private final class Site {
        final Executable member;
        final Contract contract;
        private final Map<Class<?>, Boolean> overriders = new ConcurrentHashMap<>();

        Site(JoinPoint.StaticPart part) {
            member = reflect(part.getSignature());
            boolean isOwn = member != null && member.getDeclaringClass().getName().equals(subject);
            contract = isOwn ? contracts.apply(signature()) : null;
        }

        /** Null if the class mentions a missing one, which only reflection minds. */
        private Executable reflect(Signature signature) {
            try {
                return signature instanceof MethodSignature
                        ? ((MethodSignature) signature).getMethod()
                        : ((ConstructorSignature) signature).getConstructor();
            } catch (LinkageError missing) {
                return null;
            }
        }

        private String signature() {
            String name = member instanceof Method ? member.getName() : "<init>";
            return Arrays.stream(member.getParameterTypes()).map(Class::getName).collect(Collectors.joining(",", name + "(", ")"));
        }

        /** Whether this is a call through {@code super}. The override answers for it, under its own contract. */
        boolean isOverriddenIn(Object receiver) {
            return receiver != null
                    && !Modifier.isPrivate(member.getModifiers())
                    && overriders.computeIfAbsent(receiver.getClass(), this::overrides);
        }

        private boolean overrides(Class<?> receiver) {
            try {
                if (Modifier.isPublic(member.getModifiers())) {
                    return !receiver.getMethod(member.getName(), member.getParameterTypes()).getDeclaringClass()
                            .equals(member.getDeclaringClass());
                }
                for (Class<?> type = receiver; type != member.getDeclaringClass(); type = type.getSuperclass()) {
                    if (Arrays.stream(type.getDeclaredMethods()).anyMatch(this::isAlike)) {
                        return true;
                    }
                }
                return false;
            } catch (NoSuchMethodException | LinkageError unknown) {
                return true;
            }
        }

        private boolean isAlike(Method method) {
            return method.getName().equals(member.getName()) && Arrays.equals(method.getParameterTypes(), member.getParameterTypes());
        }
    }
}
