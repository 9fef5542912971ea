package docoracle.search;

import java.lang.reflect.Executable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Reads exceptions: where one came from, and whether anybody meant it. */
final class Crashes {
    private Crashes() {}

    /** Whether the JVM or the JDK raised the exception, as opposed to a check in the code under test. */
    static boolean isCrash(Trial trial) {
        Throwable thrown = trial.thrown;
        StackTraceElement[] frames = thrown.getStackTrace();
        if (frames.length == 0 || thrown.getClass().getClassLoader() != null) {
            return false;
        }
        String message = String.valueOf(thrown.getMessage());
        boolean isInSubject = isSubject(frames[0]);
        if (thrown instanceof NullPointerException) {
            return message.startsWith("Cannot ");
        } else if (thrown instanceof IndexOutOfBoundsException) {
            return !isInSubject || message.contains("out of bounds for length");
        } else if (thrown instanceof ClassCastException) {
            return message.contains("cannot be cast")
                    && !takesAnything(trial.call.callee());
        }
        return thrown instanceof NegativeArraySizeException
                || thrown instanceof ArithmeticException && message.equals("/ by zero");
    }

    /** A parameter of type {@code Object} or {@code List<?>} usually takes less than that, and says so in words. */
    private static boolean takesAnything(Executable member) {
        return Arrays.asList(member.getParameterTypes()).contains(Object.class)
                || Arrays.stream(member.getGenericParameterTypes())
                        .anyMatch(type -> type.getTypeName().matches(".*[<, ]\\?[>,].*"));
    }

    /** Whether the code under test threw the exception itself, or asked {@link Objects} to. */
    static boolean isDeliberate(Trial trial) {
        return !isCrash(trial)
                && Arrays.stream(trial.thrown.getStackTrace())
                        .filter(frame -> !frame.getClassName().equals(Objects.class.getName()))
                        .findFirst()
                        .filter(Crashes::isSubject)
                        .isPresent();
    }

    /** Differs between exceptions with different causes. Empty if the call returned. */
    static String fingerprint(Throwable thrown) {
        if (thrown == null) {
            return "";
        }
        StringBuilder text = new StringBuilder(thrown.getClass().getName());
        for (StackTraceElement frame : subjectFrames(thrown)) {
            text.append(' ').append(frame.getMethodName()).append(':').append(frame.getLineNumber());
        }
        return text.toString();
    }

    /** The innermost method of the project on the stack, or null. */
    static String origin(Throwable thrown) {
        List<StackTraceElement> frames = thrown == null ? List.of() : subjectFrames(thrown);
        return frames.isEmpty()
                ? null
                : frames.get(0).getClassName() + "#" + frames.get(0).getMethodName();
    }

    private static List<StackTraceElement> subjectFrames(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(Crashes::isSubject)
                .limit(4)
                .toList();
    }

    private static boolean isSubject(StackTraceElement frame) {
        return "subject".equals(frame.getClassLoaderName());
    }
}
