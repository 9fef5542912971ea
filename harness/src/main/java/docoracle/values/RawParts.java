package docoracle.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.nio.Buffer;

/** Whether a member takes an array or a buffer beside a number or another such store, with which it has to agree. */
public enum RawParts {
    NONE,
    /** They may just say which part of a store is meant, as in {@code (bytes, offset, length)}. */
    SLICE,
    /** An array of numbers comes after a size or another such array, as in {@code (rows, columns, values)}. */
    ASSEMBLY;

    public static RawParts of(Executable member) {
        int stores = 0;
        boolean hasNumber = false;
        boolean hasShape = false;
        for (Class<?> type : member.getParameterTypes()) {
            boolean holdsNumbers = type.isArray() && type.getComponentType().isPrimitive();
            if (holdsNumbers && hasShape && !member.isVarArgs()) {
                return ASSEMBLY;
            }
            stores += isStore(type) ? 1 : 0;
            hasNumber |= type == int.class || type == long.class;
            hasShape |= holdsNumbers || type == int.class;
        }
        return stores > 1 || stores == 1 && hasNumber ? SLICE : NONE;
    }

    /** Whether it is a constructor that takes nothing but bytes or a buffer. */
    public static boolean isStoredForm(Executable member) {
        Class<?>[] types = member.getParameterTypes();
        return member instanceof Constructor
                && types.length == 1
                && (types[0] == byte[].class || Buffer.class.isAssignableFrom(types[0]));
    }

    public static boolean isStore(Class<?> type) {
        return type.isArray() || Buffer.class.isAssignableFrom(type);
    }
}
