package docoracle.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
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
        for (Class<?> type : executable.getParameterTypes()) {
            parameters.add(type.getTypeName());
        }
        return parameters.toString();
    }
}
