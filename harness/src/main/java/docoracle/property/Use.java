package docoracle.property;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Any public call on the object under test or on one of its views, as a {@code Runnable}. As a {@code Supplier}, it
 * is a call that takes nothing and gives a value.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Use {}
