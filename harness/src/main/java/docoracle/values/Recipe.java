package docoracle.values;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** How to make a value. {@link Builder} follows a recipe, and {@link Source} writes it as Java. */
public sealed interface Recipe {
    /** The static type that the value has in source. */
    JavaType type();

    /** The recipes that this one is made of and that may be changed. */
    default List<Recipe> parts() {
        return List.of();
    }

    default Recipe withParts(List<Recipe> parts) {
        return this;
    }

    default Recipe withPart(int index, Recipe part) {
        List<Recipe> parts = new ArrayList<>(parts());
        parts.set(index, part);
        return withParts(parts);
    }

    /** The recipe with each literal in it replaced. */
    default Recipe withLiterals(UnaryOperator<Literal> change) {
        return this instanceof Literal literal
                ? change.apply(literal)
                : withParts(
                        parts().stream().map(part -> part.withLiterals(change)).toList());
    }

    /** The recipe with each recipe in it changed, an outer one before its parts. */
    default Recipe withEach(UnaryOperator<Recipe> change) {
        Recipe changed = change.apply(this);
        return changed.withParts(
                changed.parts().stream().map(part -> part.withEach(change)).toList());
    }

    /** Every recipe that comes of replacing this one, or one inside it. The later parts come first. */
    default List<Recipe> withOne(Function<Recipe, List<Recipe>> replacements) {
        List<Recipe> all = new ArrayList<>(replacements.apply(this));
        List<Recipe> parts = parts();
        for (int index = parts.size() - 1; index >= 0; index--) {
            for (Recipe part : parts.get(index).withOne(replacements)) {
                all.add(withPart(index, part));
            }
        }
        return all;
    }

    /** Visits this recipe, and then those inside it. */
    default void forEach(Consumer<Recipe> visitor) {
        visitor.accept(this);
        parts().forEach(part -> part.forEach(visitor));
    }

    /** The call that gives the value or changes it last, or null. */
    default Call lastCall() {
        return this instanceof Step step
                ? step.call
                : this instanceof Stub stub ? stub.creation : this instanceof Call call ? call : null;
    }

    default boolean isNull() {
        return this instanceof Literal literal && literal.value() == null;
    }

    /** Whether this recipe, or one inside it, passes the test. */
    default boolean contains(Predicate<Recipe> test) {
        if (test.test(this)) {
            return true;
        }
        for (Recipe part : parts()) {
            if (part.contains(test)) {
                return true;
            }
        }
        return false;
    }

    /** Null, a primitive, a string or a class. */
    record Literal(JavaType type, Object value) implements Recipe {
        public static Literal of(Object value) {
            if (value instanceof Class<?> named) {
                return new Literal(JavaType.of(Class.class, JavaType.of(JavaType.boxed(named))), value);
            }
            // Literals in source are interned, and code that compares with == can tell.
            Object shared = value instanceof String text ? text.intern() : value;
            return new Literal(JavaType.of(JavaType.unboxed(value.getClass())), shared);
        }
    }

    record Constant(JavaType type, Field field) implements Recipe {}

    /** An array, or a collection of the class {@code container}. */
    record Items(JavaType type, Class<?> container, List<Recipe> parts) implements Recipe {
        @Override
        public Recipe withParts(List<Recipe> items) {
            return new Items(type, container, items);
        }
    }

    /**
     * A call of a constructor or a method. Its parts are the receiver, if it has one, and the arguments. The
     * receiver of an inner class's constructor is the outer object.
     *
     * @param parameters the parameters' types in this call
     */
    record Call(JavaType type, Executable callee, List<JavaType> parameters, List<Recipe> parts) implements Recipe {
        public static boolean needsReceiver(Executable callee) {
            return callee instanceof Method
                    ? !Modifier.isStatic(callee.getModifiers())
                    : Signatures.isInner(callee.getDeclaringClass());
        }

        /** The receiver is slot 0 and the arguments follow it. This is the first slot in use. */
        public int firstSlot() {
            return parts.size() > parameters.size() ? 0 : 1;
        }

        public int slots() {
            return parameters.size() + 1;
        }

        public Recipe operand(int slot) {
            return parts.get(slot - firstSlot());
        }

        public Call with(int slot, Recipe operand) {
            return (Call) withPart(slot - firstSlot(), operand);
        }

        @Override
        public Recipe withParts(List<Recipe> operands) {
            return new Call(type, callee, parameters, operands);
        }

        /** The types seldom tell two calls apart. */
        @Override
        public int hashCode() {
            return callee.getName().hashCode() * 31 + parts.hashCode();
        }

        @Override
        public boolean equals(Object other) {
            return other == this
                    || other instanceof Call call
                            && callee.equals(call.callee)
                            && parts.equals(call.parts)
                            && type.equals(call.type)
                            && parameters.equals(call.parameters);
        }
    }

    /** The receiver of a call, in the state in which the call leaves it. */
    record Step(Call call) implements Recipe {
        public Recipe before() {
            return call.operand(0);
        }

        @Override
        public JavaType type() {
            return before().type();
        }

        @Override
        public List<Recipe> parts() {
            return call.parts();
        }

        @Override
        public Recipe withParts(List<Recipe> operands) {
            return new Step((Call) call.withParts(operands));
        }
    }

    /** A lambda that returns its one part. With no part it returns its first argument, or nothing. */
    record Lambda(JavaType type, Method method, List<Recipe> parts) implements Recipe {
        @Override
        public Recipe withParts(List<Recipe> result) {
            return new Lambda(type, method, result);
        }
    }

    /**
     * An object of an abstract type that nothing implements. Its parts are the arguments of its creation, and the
     * values of its answers. A method with no answer does nothing if it is void, and otherwise refuses.
     *
     * @param creation the call of the superclass's constructor, or null for an interface
     */
    record Stub(Gaps gaps, Call creation, List<Answer> answers) implements Recipe {
        @Override
        public JavaType type() {
            return gaps.type();
        }

        /** Null if it has none. */
        public Answer answer(Method method) {
            return answers.stream()
                    .filter(own -> own.method.equals(method))
                    .findFirst()
                    .orElse(null);
        }

        Stub withAnswers(List<Answer> others) {
            return new Stub(gaps, creation, others);
        }

        @Override
        public List<Recipe> parts() {
            List<Recipe> parts = new ArrayList<>(creation == null ? List.of() : creation.parts);
            answers.stream().map(Answer::value).filter(Objects::nonNull).forEach(parts::add);
            return parts;
        }

        @Override
        public Recipe withParts(List<Recipe> parts) {
            int count = creation == null ? 0 : creation.parts.size();
            Iterator<Recipe> values = parts.listIterator(count);
            return new Stub(
                    gaps,
                    creation == null ? null : (Call) creation.withParts(parts.subList(0, count)),
                    answers.stream()
                            .map(own -> own.value == null ? own : new Answer(own.method, own.way, values.next(), 0))
                            .toList());
        }
    }

    /** What a method of a stub always does: with the value or, if that is null, with the operand in the slot. */
    record Answer(Method method, Way way, Recipe value, int slot) {
        public enum Way {
            GIVES,
            THROWS
        }
    }

    /** Its one part, as the subtype that it has been seen to be. */
    record Cast(JavaType type, List<Recipe> parts) implements Recipe {
        @Override
        public Recipe withParts(List<Recipe> operand) {
            return new Cast(type, operand);
        }
    }

    /** A recipe that is only right as it is, such as a path. */
    record Fixed(Recipe inner) implements Recipe {
        @Override
        public JavaType type() {
            return inner.type();
        }
    }

    /** As an argument of the call under test: the very object that is in an earlier slot. */
    record Alias(JavaType type, int slot) implements Recipe {}

    /** The test's temporary folder. */
    record Folder() implements Recipe {
        @Override
        public JavaType type() {
            return JavaType.of(Path.class);
        }
    }

    /** An expression from the documentation, with the compiled method that evaluates it. */
    record Quoted(JavaType type, String source, Method compiled) implements Recipe {}
}
