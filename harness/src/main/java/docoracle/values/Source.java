package docoracle.values;

import docoracle.values.Recipe.Call;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** Writes recipes as the statements of one test, in Java 8. */
public final class Source {
    /** Names that docoracle uses around these statements, and the roots of qualified names. */
    private static final Set<String> RESERVED = Set.of(
            "result", "expected", "folder", "before", "before2", "e", "i", "e1", "i1", "java", "javax", "org", "com");

    private static final int INLINE_LIMIT = 60;

    private final Catalog catalog;
    private final List<String> statements = new ArrayList<>();
    private final Set<String> names = new HashSet<>(RESERVED);
    private boolean usesFolder;
    private boolean throwsAnything;

    /** An expression with its static type, which is null for the literal {@code null}. */
    public record Operand(String text, Class<?> type) {
        String primary() {
            return text.startsWith("(") || text.startsWith("-") ? "(" + text + ")" : text;
        }
    }

    public Source(Catalog catalog) {
        this.catalog = catalog;
    }

    public List<String> statements() {
        return statements;
    }

    public boolean usesFolder() {
        return usesFolder;
    }

    /** Whether a call may throw something that is not an {@link Exception}. */
    public boolean throwsAnything() {
        return throwsAnything;
    }

    /** The recipe in place if it is short and its type is plain, or else a variable with about this name. */
    public Operand operand(Recipe recipe, String name) {
        if (recipe instanceof Recipe.Step
                || recipe instanceof Recipe.Lambda
                || recipe instanceof Recipe.Stub
                || recipe.type().isGeneric() && !(recipe instanceof Recipe.Literal)) {
            return variable(recipe, name);
        }
        String text = expression(recipe);
        Operand inline =
                new Operand(text, recipe.isNull() ? null : recipe.type().raw());
        boolean isShort = text.replaceAll("\u00ab[^\u00bb]*/", "").length() <= INLINE_LIMIT;
        return isShort ? inline : declare(recipe.type(), name, text);
    }

    public Operand variable(Recipe recipe, String name) {
        if (recipe instanceof Recipe.Step step) {
            Operand receiver = variable(step.before(), name);
            statements.add(invocation(step.call(), operands(step.call(), receiver)) + ";");
            return receiver;
        }
        // A variable is in scope in its own initializer, so it is named first.
        String fresh = fresh(name == null ? nameFor(recipe.type().raw()) : name);
        if (recipe instanceof Recipe.Stub stub) {
            String arguments =
                    stub.creation() == null ? "()" : arguments(stub.creation(), operands(stub.creation(), null));
            List<String> lines = new ArrayList<>(new StubSource(this, stub).lines(arguments));
            lines.set(0, Spelling.of(stub.type()) + " " + fresh + " = " + lines.get(0));
            lines.set(lines.size() - 1, lines.get(lines.size() - 1) + ";");
            statements.addAll(lines);
            return new Operand(fresh, stub.type().raw());
        }
        return define(recipe.type(), fresh, expression(recipe));
    }

    public Operand declare(JavaType type, String name, String initializer) {
        return define(type, fresh(name == null ? nameFor(type.raw()) : name), initializer);
    }

    /** Declares a variable of exactly this name, which has been {@linkplain #reserve reserved}. */
    public Operand define(JavaType type, String name, String initializer) {
        statements.add(Spelling.of(type) + " " + name + " = " + initializer + ";");
        return new Operand(name, type.raw());
    }

    public String expression(Recipe recipe) {
        if (recipe instanceof Recipe.Literal literal) {
            return Spelling.literal(literal.value());
        } else if (recipe instanceof Recipe.Constant constant) {
            return Spelling.of(constant.field().getDeclaringClass()) + "."
                    + constant.field().getName();
        } else if (recipe instanceof Recipe.Items items) {
            return items(items);
        } else if (recipe instanceof Call call) {
            return invocation(call, operands(call, call.firstSlot() == 0 ? operand(call.operand(0), null) : null));
        } else if (recipe instanceof Recipe.Cast cast) {
            return cast(operand(cast.parts().get(0), null), cast.type()).text();
        } else if (recipe instanceof Recipe.Lambda lambda) {
            return lambda(lambda);
        } else if (recipe instanceof Recipe.Stub) {
            return variable(recipe, null).text();
        } else if (recipe instanceof Recipe.Fixed fixed) {
            return expression(fixed.inner());
        } else if (recipe instanceof Recipe.Quoted quoted) {
            return quoted.source();
        }
        usesFolder = true;
        return "folder";
    }

    private String items(Recipe.Items items) {
        String list =
                items.parts().stream().map(item -> operand(item, null).text()).collect(Collectors.joining(", "));
        if (items.container().isArray()) {
            // An initializer narrows constants by itself.
            boolean isNarrow = items.container() == byte[].class || items.container() == short[].class;
            return "new " + Spelling.of(items.container()) + " {"
                    + (isNarrow ? list.replaceAll("\\(\\w+\\) ", "") : list) + "}";
        }
        String content =
                switch (items.parts().size()) {
                    case 0 -> "";
                        // Arrays.asList would take a lone null or array for the whole list.
                    case 1 -> Spelling.of(Collections.class) + ".singleton(" + list + ")";
                    default -> Spelling.of(Arrays.class) + ".asList(" + list + ")";
                };
        return "new " + Spelling.of(items.container()) + "<>(" + content + ")";
    }

    private String lambda(Recipe.Lambda lambda) {
        String result =
                lambda.parts().isEmpty() ? null : captured(lambda.parts().get(0));
        List<String> parameters = parameters(lambda.method().getParameterCount());
        if (result == null) {
            result = lambda.method().getReturnType() == void.class ? "{}" : parameters.get(0);
        }
        return (parameters.size() == 1 ? parameters.get(0) : "(" + String.join(", ", parameters) + ")") + " -> "
                + result;
    }

    /** Names that hide no variable. */
    List<String> parameters(int count) {
        List<String> parameters = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            parameters.add(fresh(index < 3 ? "xyz".substring(index, index + 1) : "x"));
        }
        parameters.forEach(names::remove);
        return parameters;
    }

    /** The result of a lambda or a stub is made once, not at each call. */
    String captured(Recipe result) {
        boolean isConstant = result instanceof Recipe.Literal || result instanceof Recipe.Constant;
        return isConstant ? expression(result) : variable(result, null).text();
    }

    /** The receiver, which may be null, and then the call's arguments. */
    public List<Operand> operands(Call call, Operand receiver) {
        List<Operand> operands = new ArrayList<>();
        operands.add(receiver);
        for (int slot = 1; slot < call.slots(); slot++) {
            operands.add(operand(call.operand(slot), null));
        }
        return operands;
    }

    /** The call on these operands, of which the first is the receiver or null. */
    public String invocation(Call call, List<Operand> operands) {
        Executable callee = call.callee();
        Class<?> owner = callee.getDeclaringClass();
        String list = arguments(call, operands);
        if (callee instanceof Method) {
            return (call.firstSlot() == 0 ? operands.get(0).primary() : Spelling.of(owner)) + "." + callee.getName()
                    + list;
        } else if (Modifier.isAbstract(owner.getModifiers())) {
            Recipe.Stub stub = new Recipe.Stub(catalog.gaps(call.type()), call, List.of());
            return new StubSource(this, stub)
                    .lines(list).stream().map(String::strip).collect(Collectors.joining(" "));
        }
        String name = call.firstSlot() == 0
                ? operands.get(0).primary() + ".new " + owner.getSimpleName()
                : "new " + Spelling.of(owner);
        return name + (owner.getTypeParameters().length > 0 ? "<>" : "") + list;
    }

    /** In brackets. */
    private String arguments(Call call, List<Operand> operands) {
        Executable callee = call.callee();
        throwsAnything |= Arrays.asList(callee.getExceptionTypes()).contains(Throwable.class);
        boolean isOnObject = callee instanceof Method && call.firstSlot() == 0;
        Class<?> owner = isOnObject ? operands.get(0).type() : callee.getDeclaringClass();
        return clarified(call, owner, operands.subList(1, operands.size())).stream()
                .map(Operand::text)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /** The arguments, with as few casts as make javac choose this overload. */
    private List<Operand> clarified(Call call, Class<?> owner, List<Operand> given) {
        Executable callee = call.callee();
        Class<?>[] erased = Signatures.parameters(callee);
        List<? extends Member> members =
                callee instanceof Constructor ? catalog.declared(owner) : catalog.methods(owner);
        List<Executable> rivals = members.stream()
                .filter(member ->
                        member instanceof Executable && member.getName().equals(callee.getName()))
                .map(Executable.class::cast)
                .filter(rival -> !overrides(rival, call, owner))
                .toList();
        List<Operand> arguments = new ArrayList<>(given);
        int last = erased.length - 1;
        if (callee.isVarArgs()
                && arguments.get(last).type() != call.parameters().get(last).raw()) {
            arguments.set(last, cast(given.get(last), call.parameters().get(last)));
        }
        // First the nulls, then the rest; and if the types of this call are not enough, the erased ones.
        for (int round = 0; round < 3; round++) {
            for (int index = 0; index <= last; index++) {
                List<Class<?>> types =
                        arguments.stream().<Class<?>>map(Operand::type).toList();
                boolean isClear = round == 0
                        ? rivals.stream().noneMatch(rival -> Overloads.couldTake(rival, callee, types))
                        : rivals.stream().noneMatch(rival -> Overloads.competes(rival, callee, types));
                JavaType type = round == 2
                        ? JavaType.of(erased[index])
                        : call.parameters().get(index);
                if (!isClear && (round == 0 ? types.get(index) == null : types.get(index) != type.raw())) {
                    arguments.set(index, cast(given.get(index), type));
                }
            }
        }
        if (owner == Files.class
                && callee.isVarArgs()
                && arguments.get(last).text().endsWith("{}")) {
            // Nobody writes out an empty list of options.
            arguments.remove(last);
        }
        return arguments;
    }

    /** An override has other erased parameters than what it overrides if it narrows a type variable. */
    private boolean overrides(Executable rival, Call call, Class<?> owner) {
        if (call.firstSlot() != 0 || rival.getDeclaringClass() == call.callee().getDeclaringClass()) {
            return false;
        }
        JavaType receiver = call.operand(0).type();
        return receiver.raw() == owner
                && new Bindings(catalog)
                        .within(receiver, rival.getDeclaringClass())
                        .parameters(rival)
                        .equals(call.parameters());
    }

    private static Operand cast(Operand operand, JavaType type) {
        return new Operand("(" + Spelling.of(type) + ") " + operand.primary(), type.raw());
    }

    public static String nameFor(Class<?> type) {
        if (type.isArray()) {
            return "array";
        }
        // The last word is the noun: a CircularFifoQueue is a queue.
        String noun = type.getSimpleName().replaceAll("^.*(\\p{Lu}\\p{Ll}+).*$", "$1");
        return noun.toLowerCase(Locale.ROOT);
    }

    /** Keeps names free for statements that will follow these. */
    public void reserve(Collection<String> taken) {
        names.addAll(taken);
    }

    /** A name like this one that no variable has yet. */
    public String fresh(String stem) {
        String base = SourceVersion.isName(stem) ? stem : "value";
        String name = base;
        for (int number = 2; !names.add(name); number++) {
            name = base + number;
        }
        return name;
    }
}
