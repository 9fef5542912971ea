package docoracle.containment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Tells a cache from a registry by how a class file uses its own fields. Both grow, but a registry has a method that
 * only writes to it or only reads it, through which one test could disturb another. Loads no class.
 */
final class FieldUses {
    enum Role {
        /** A change can show elsewhere. */
        STATE,
        /** It is filled at first use, from no input. After that it is state. */
        LAZY,
        /** A cache, or a sequence that only hands out numbers. */
        CACHE
    }

    private static final Pattern CACHE_NAME = Pattern.compile("(?i)_?(.*(cache|pool|memo)s?|cached.*)");
    private static final Pattern FILLS = Pattern.compile("put|add|set|lazySet");
    private static final Pattern LOOKS = Pattern.compile("get|getOrDefault|contains|containsKey|isEmpty");
    private static final Pattern LOOKS_AND_FILLS =
            Pattern.compile("(put|compute)IfAbsent|compareAndSet|getAnd(Increment|Add)|(increment|add)AndGet");

    private final Map<String, Role> roles = new HashMap<>();
    /** For each lazy field that one static method fills, that method's name. */
    private final Map<String, String> fillers = new HashMap<>();

    private boolean hasInitializer;

    /** Every field is state if the class cannot be read. */
    FieldUses(byte[] bytes) {
        Map<String, Declared> fields = new HashMap<>();
        List<Body> bodies = new ArrayList<>();
        try {
            ClassReader reader = ClassFiles.open(bytes);
            ClassVisitor finder = new ClassVisitor(Opcodes.ASM9) {
                @Override
                public FieldVisitor visitField(int access, String name, String type, String generic, Object value) {
                    fields.put(name, new Declared(name, access, Type.getType(type)));
                    return null;
                }

                @Override
                public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] all) {
                    if (name.equals("<clinit>")) {
                        hasInitializer = true;
                        return null;
                    }
                    bodies.add(new Body(reader.getClassName(), access, name, type));
                    return bodies.get(bodies.size() - 1);
                }
            };
            reader.accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            fields.forEach((name, field) -> roles.put(name, role(field, bodies)));
        } catch (RuntimeException unreadable) {
            hasInitializer = true;
        }
    }

    Role role(String field) {
        return roles.getOrDefault(field, Role.STATE);
    }

    /** The static method, with no parameters, that fills a lazy field; or null. */
    String filler(String field) {
        return fillers.get(field);
    }

    boolean hasInitializer() {
        return hasInitializer;
    }

    private Role role(Declared field, List<Body> bodies) {
        List<Use> uses = bodies.stream()
                .filter(body -> body.loaded.contains(field.name) || body.assigned.contains(field.name))
                .filter(body -> field.is(Opcodes.ACC_STATIC) || !body.isConstructor)
                .map(body -> body.use(field))
                .toList();
        List<Use> writes = uses.stream().filter(Use::writes).toList();
        boolean isNamedSo = CACHE_NAME.matcher(field.name).matches();
        if (isNamedSo && writes.stream().allMatch(use -> use.looks || !use.body.isPublic() || use.clears)) {
            return Role.CACHE;
        } else if (!field.is(Opcodes.ACC_PRIVATE) && field.is(Opcodes.ACC_STATIC) || writes.isEmpty()) {
            return Role.STATE;
        }
        boolean isLazy = writes.stream().allMatch(Use::setsUp);
        if (isLazy && field.type.getSort() == Type.OBJECT && !field.is(Opcodes.ACC_FINAL)) {
            // It may hold a singleton, which has state of its own.
            Body first = writes.get(0).body;
            if (writes.size() == 1 && (first.access & Opcodes.ACC_STATIC) != 0) {
                fillers.put(field.name, first.name);
            }
            return Role.LAZY;
        } else if (writes.stream().anyMatch(Use::memoizes)
                && uses.stream().allMatch(use -> use.memoizes() || use.clears)) {
            return Role.CACHE;
        }
        return isLazy ? Role.LAZY : Role.STATE;
    }

    private record Declared(String name, int access, Type type) {
        boolean is(int flag) {
            return (access & flag) != 0;
        }
    }

    /**
     * What one method does with one field, or with the container in it.
     *
     * @param shows whether it does anything else with the container, such as list it
     */
    private record Use(Body body, boolean looks, boolean writes, boolean clears, boolean shows) {
        boolean memoizes() {
            return looks && writes && !shows && (body.hasResult || body.isConstructor);
        }

        boolean setsUp() {
            return !body.hasParameters && !body.isConstructor && (!body.isPublic() || looks && body.hasResult);
        }
    }

    /** There is no data flow here: a call counts as one on a field if its receiver has the field's declared type. */
    private static final class Body extends MethodVisitor {
        private final String owner;
        private final int access;
        private final String name;
        private final boolean isConstructor;
        private final boolean hasParameters;
        private final boolean hasResult;
        private final Set<String> loaded = new HashSet<>();
        private final Set<String> assigned = new HashSet<>();
        /** The names of the methods called, by the type of their receiver. Arrays go by {@code [}. */
        private final Map<String, Set<String>> called = new HashMap<>();

        Body(String owner, int access, String name, String type) {
            super(Opcodes.ASM9);
            this.owner = owner;
            this.access = access;
            this.name = name;
            isConstructor = name.equals("<init>");
            hasParameters = !type.startsWith("()");
            hasResult = !type.endsWith(")V");
        }

        boolean isPublic() {
            return (access & Opcodes.ACC_PUBLIC) != 0;
        }

        Use use(Declared field) {
            String receiver = field.type.getSort() == Type.ARRAY ? "[" : field.type.getInternalName();
            Set<String> calls = loaded.contains(field.name) ? called.getOrDefault(receiver, Set.of()) : Set.of();
            if (assigned.contains(field.name)) {
                return new Use(this, loaded.contains(field.name), true, false, false);
            }
            boolean looks = false;
            boolean writes = false;
            boolean shows = false;
            for (String call : calls) {
                boolean both = LOOKS_AND_FILLS.matcher(call).matches();
                boolean isLook = both || LOOKS.matcher(call).matches();
                boolean isFill = both || FILLS.matcher(call).matches();
                looks |= isLook;
                writes |= isFill;
                shows |= !isLook && !isFill && !call.equals("size") && !call.equals("clear");
            }
            return new Use(this, looks, writes, calls.equals(Set.of("clear")), shows);
        }

        @Override
        public void visitFieldInsn(int opcode, String holder, String name, String type) {
            if (holder.equals(owner)) {
                (opcode == Opcodes.GETSTATIC || opcode == Opcodes.GETFIELD ? loaded : assigned).add(name);
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String holder, String name, String type, boolean isInterface) {
            if (opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE) {
                call(holder, name);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
                call("[", "get");
            } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
                call("[", "set");
            }
        }

        private void call(String receiver, String name) {
            called.computeIfAbsent(receiver, key -> new HashSet<>()).add(name);
        }
    }
}
