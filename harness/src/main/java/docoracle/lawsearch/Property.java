package docoracle.lawsearch;

import docoracle.property.Alike;
import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.MayBeNull;
import docoracle.property.Sink;
import docoracle.property.Twin;
import docoracle.property.Use;
import docoracle.subjects.Move;
import docoracle.subjects.Ownership;
import docoracle.values.Bindings;
import docoracle.values.Catalog;
import docoracle.values.JavaType;
import docoracle.wire.LawPlan;
import docoracle.wire.LawReport;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A law or a probe: a compiled method whose parameters are its variables. */
final class Property {
    /** Where a variable's value comes from. */
    enum Role {
        SUBJECT,
        TWIN,
        UNASKED_TWIN,
        ALIKE,
        SINK,
        USE,
        QUESTION,
        VALUE,
        VALUE_OR_NULL
    }

    /** The types of the variables for one type of subject, and what the type variables stand for. */
    record Typing(List<JavaType> variables, Map<String, JavaType> arguments) {}

    final Contract contract;
    final Method method;
    /** Null for a probe. */
    final Law law;

    final LawPlan.Text text;
    final List<Role> roles;

    Property(Contract contract, Method method, LawPlan.Text text) {
        this.contract = contract;
        this.method = method;
        this.text = text;
        law = method.getAnnotation(Law.class);
        Parameter[] parameters = method.getParameters();
        roles = IntStream.range(0, parameters.length)
                .mapToObj(index -> index == 0 ? Role.SUBJECT : role(parameters[index]))
                .toList();
    }

    private static Role role(Parameter parameter) {
        if (parameter.isAnnotationPresent(Twin.class)) {
            return parameter.getAnnotation(Twin.class).wasAsked() ? Role.TWIN : Role.UNASKED_TWIN;
        } else if (parameter.isAnnotationPresent(Alike.class)) {
            return Role.ALIKE;
        } else if (parameter.isAnnotationPresent(Sink.class)) {
            return Role.SINK;
        } else if (parameter.isAnnotationPresent(Use.class)) {
            return parameter.getType() == Runnable.class ? Role.USE : Role.QUESTION;
        }
        return parameter.isAnnotationPresent(MayBeNull.class) ? Role.VALUE_OR_NULL : Role.VALUE;
    }

    LawReport.Name name() {
        return new LawReport.Name(method.getDeclaringClass().getName(), method.getName());
    }

    /** The line of its file that the failure came from, or 0 if the stack is too deep to tell. */
    int line(Throwable failure) {
        return Arrays.stream(failure.getStackTrace())
                .filter(frame -> isInFile(frame) && frame.getMethodName().equals(method.getName()))
                .mapToInt(StackTraceElement::getLineNumber)
                .findFirst()
                .orElse(0);
    }

    boolean isQuestion(Move move) {
        return move instanceof Move.Step step
                && List.of(contract.questions()).contains(step.call().callee().getName());
    }

    boolean isInFile(StackTraceElement frame) {
        return frame.getClassName().equals(method.getDeclaringClass().getName());
    }

    /** Whether objects of this class make the promise. */
    boolean binds(Class<?> type, Ownership ownership) {
        if (!contract.of().isAssignableFrom(type) || !method.getParameterTypes()[0].isAssignableFrom(type)) {
            return false;
        }
        return law == null
                || law.of().isAssignableFrom(type)
                        && (law.ifOverrides().length == 0
                                || Arrays.stream(law.ifOverrides()).anyMatch(name -> overrides(type, name, ownership)));
    }

    private boolean overrides(Class<?> type, String name, Ownership ownership) {
        // An overload, such as toString(int), promises nothing.
        int arity = Stream.of(contract.of().getMethods(), Object.class.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .filter(promised -> promised.getName().equals(name))
                .mapToInt(Method::getParameterCount)
                .min()
                .orElse(0);
        Method found = Ownership.implementation(
                type,
                own -> own.getName().equals(name)
                        && own.getParameterCount() == arity
                        && Arrays.stream(own.getParameterTypes()).allMatch(Object.class::equals));
        return found != null && found.getDeclaringClass() != Object.class && ownership.has(found.getDeclaringClass());
    }

    /** The method of this class that the law is about, or null. */
    Method about(Class<?> type) {
        return Ownership.implementation(type, own -> brief(own).equals(law.about()));
    }

    static String brief(Method method) {
        return Arrays.stream(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", method.getName() + "(", ")"));
    }

    /** Null if a test could not pass a subject of this static type. */
    Typing typing(JavaType subject, Catalog catalog) {
        Bindings bindings = new Bindings(catalog);
        Type first = method.getGenericParameterTypes()[0];
        if (!method.getParameterTypes()[0].isAssignableFrom(subject.raw())) {
            return null;
        } else if (first instanceof TypeVariable<?> variable) {
            bindings.bind(variable, subject);
            if (!Arrays.stream(variable.getBounds())
                    .allMatch(bound -> bindings.fits(subject, bindings.resolve(bound)))) {
                return null;
            }
        } else if (first instanceof ParameterizedType generic) {
            JavaType viewed = bindings.asSupertype(subject, method.getParameterTypes()[0]);
            Type[] arguments = generic.getActualTypeArguments();
            for (int index = 0; index < arguments.length; index++) {
                if (arguments[index] instanceof TypeVariable<?> variable) {
                    bindings.bind(variable, viewed.argument(index));
                }
            }
        }
        Map<String, JavaType> arguments = new TreeMap<>();
        for (TypeVariable<?> variable : method.getTypeParameters()) {
            arguments.put(variable.getName(), bindings.resolve(variable));
        }
        return arguments.values().stream().allMatch(catalog::canName)
                ? new Typing(bindings.parameters(method), arguments)
                : null;
    }
}
