package docoracle.property;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A family of laws, and how to reach the states and the views of the objects that they are about. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Contract {
    /** The type that makes the promises. */
    Class<?> of();

    /** The names of its methods that change an object. Histories are made of them, most of all of the first. */
    String[] steps() default {};

    /** The names of its methods that must change nothing, but whose answers an object may keep. */
    String[] questions() default {};

    /** The names of its methods that give a view or an iterator. The laws run on what they give. */
    String[] views() default {};

    /** Whether nearly any class may have the type. Such laws change no object, and make no result a view. */
    boolean isGeneral() default false;

    /** Whether the laws bind only a class whose documentation calls it unmodifiable. */
    boolean ifUnmodifiable() default false;
}
