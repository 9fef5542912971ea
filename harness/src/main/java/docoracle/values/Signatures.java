package docoracle.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.StringJoiner;

/** The names by which docoracle and the harness speak of members. */
public final class Signatures {
    private Signatures() {}

    /** For example {@code a.Outer$Inner#<init>(int,java.lang.String[])}. */
    public static String of(Member member) {
        String name = member.getDeclaringClass().getName() + "#"
                + (member instanceof Constructor ? "<init>" : member.getName());
        if (!(member instanceof Executable executable)) {
            return name;
        }
        StringJoiner parameters = new StringJoiner(",", name + "(", ")");
        for (Class<?> type : parameters(executable)) {
            parameters.add(type.getTypeName());
        }
        return parameters.toString();
    }

    /** Whether its objects belong to an outer one. */
    public static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    /** The class of the object that the member is called on, if it needs one. */
    public static Class<?> receiver(Executable member) {
        Class<?> owner = member.getDeclaringClass();
        return member instanceof Constructor ? owner.getDeclaringClass() : owner;
    }

    /** As in source, so without the outer object that an inner class's constructor takes. */
    static Class<?>[] parameters(Executable member) {
        Class<?>[] all = member.getParameterTypes();
        boolean takesOuter = member instanceof Constructor && isInner(member.getDeclaringClass());
        return takesOuter ? Arrays.copyOfRange(all, 1, all.length) : all;
    }
}
