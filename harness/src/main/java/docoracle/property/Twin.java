package docoracle.property;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Another object, built by the same calls as the object under test. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Twin {
    /** Whether its history keeps the {@linkplain Contract#questions questions} too. */
    boolean wasAsked() default true;
}
