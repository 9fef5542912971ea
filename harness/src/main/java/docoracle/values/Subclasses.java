package docoracle.values;

import docoracle.containment.Prompter;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Defines the classes of stubs. Like an anonymous class, one has only the methods that are left abstract. */
final class Subclasses {
    private static final String FIELD = "prompter";
    private static final String PROMPTER = Prompter.class.getName().replace('.', '/');
    private static final String FIELD_TYPE = "L" + PROMPTER + ";";

    private final Map<List<Object>, Constructor<?>> defined = new HashMap<>();

    /**
     * The constructor of a subclass, which takes a {@link Prompter} and then what {@code parent} takes.
     *
     * @param parent null for an interface
     */
    Constructor<?> of(Gaps gaps, Constructor<?> parent) throws ReflectiveOperationException {
        List<Object> key = Arrays.asList(gaps.type(), parent);
        if (!defined.containsKey(key)) {
            Class<?> base = gaps.type().raw();
            byte[] bytes = write(Type.getInternalName(base) + "$$Stub" + defined.size(), gaps, parent);
            Class<?> made =
                    MethodHandles.privateLookupIn(base, MethodHandles.lookup()).defineClass(bytes);
            defined.put(key, made.getConstructors()[0]);
        }
        return defined.get(key);
    }

    private static byte[] write(String name, Gaps gaps, Constructor<?> parent) {
        Class<?> base = gaps.type().raw();
        String superclass = Type.getInternalName(base.isInterface() ? Object.class : base);
        String[] interfaces = base.isInterface() ? new String[] {Type.getInternalName(base)} : null;
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_SUPER, name, null, superclass, interfaces);
        writer.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, FIELD, FIELD_TYPE, null, null);
        writeConstructor(writer, name, superclass, parent == null ? "()V" : Type.getConstructorDescriptor(parent));
        Set<String> written = new HashSet<>();
        for (int number = 0; number < gaps.all().size(); number++) {
            for (Method method : gaps.all().get(number).declarations()) {
                if (written.add(method.getName() + Type.getMethodDescriptor(method))) {
                    writeMethod(writer, name, method, number);
                }
            }
        }
        return writer.toByteArray();
    }

    private static void writeConstructor(ClassWriter writer, String name, String superclass, String inherited) {
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(inherited)));
        parameters.add(0, Type.getObjectType(PROMPTER));
        String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, parameters.toArray(Type[]::new));
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", descriptor, null, null);
        // First, since the superclass's constructor may call an abstract method.
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitVarInsn(Opcodes.ALOAD, 1);
        code.visitFieldInsn(Opcodes.PUTFIELD, name, FIELD, FIELD_TYPE);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        int local = 2;
        for (Type parameter : Type.getArgumentTypes(inherited)) {
            code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), local);
            local += parameter.getSize();
        }
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, superclass, "<init>", inherited, false);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }

    private static void writeMethod(ClassWriter writer, String name, Method method, int number) {
        MethodVisitor code =
                writer.visitMethod(Opcodes.ACC_PUBLIC, method.getName(), Type.getMethodDescriptor(method), null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETFIELD, name, FIELD, FIELD_TYPE);
        code.visitLdcInsn(number);
        List<Class<?>> slots = new ArrayList<>(List.of(method.getParameterTypes()));
        slots.add(0, Object.class);
        code.visitLdcInsn(slots.size());
        code.visitTypeInsn(Opcodes.ANEWARRAY, Type.getInternalName(Object.class));
        for (int slot = 0, local = 0; slot < slots.size(); slot++) {
            Type type = Type.getType(slots.get(slot));
            code.visitInsn(Opcodes.DUP);
            code.visitLdcInsn(slot);
            code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), local);
            if (slots.get(slot).isPrimitive()) {
                Type box = Type.getType(JavaType.boxed(slots.get(slot)));
                String descriptor = Type.getMethodDescriptor(box, type);
                code.visitMethodInsn(Opcodes.INVOKESTATIC, box.getInternalName(), "valueOf", descriptor, false);
            }
            code.visitInsn(Opcodes.AASTORE);
            local += type.getSize();
        }
        String answer = "(I[Ljava/lang/Object;)Ljava/lang/Object;";
        code.visitMethodInsn(Opcodes.INVOKEINTERFACE, PROMPTER, "answer", answer, true);
        writeReturn(code, method.getReturnType());
        code.visitMaxs(0, 0);
    }

    private static void writeReturn(MethodVisitor code, Class<?> result) {
        Type type = Type.getType(result);
        if (result != void.class) {
            String box = Type.getInternalName(JavaType.boxed(result));
            code.visitTypeInsn(Opcodes.CHECKCAST, box);
            if (result.isPrimitive()) {
                code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, box, result + "Value", "()" + type, false);
            }
        }
        code.visitInsn(type.getOpcode(Opcodes.IRETURN));
    }
}
