package docoracle.property;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A property: a static method whose parameters are its variables. The first is the object under test.
 *
 * <p>Its body is printed as a test, so it is Java 8, and it calls only the JDK, the assertions, {@code assume}, and
 * static methods of its own file or of {@code Helpers}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Law {
    /** The promise, as one sentence. */
    String says();

    /** The member that makes the promise, as {@code remove(Object)}. With none, the type makes it. */
    String about() default "";

    /** A type that the object must have, besides those of its family and of the first parameter. */
    Class<?> of() default Object.class;

    /** If any are named, the project must declare one of these methods for the object. */
    String[] ifOverrides() default {};

    /** Whether the contract lets the object refuse these arguments, or refuse in this state. */
    boolean mayRefuse() default false;

    /** Whether the other laws rest on this one. An object that breaks it is not held to them. */
    boolean isBasic() default false;

    /** Whether the object must have been through no call. */
    boolean isFresh() default false;

    /** Whether the contract only recommends this. A breach is then a note at most. */
    boolean isAdvice() default false;

    /** Whether a breach by a null, as the result or as the cause of a crash, is a note: the object may be unfinished. */
    boolean sparesNull() default false;

    /** Starts of words by which the documentation of a class or its override says that it differs here by design. */
    String[] unless() default {};
}
