package docoracle.containment;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Rewrites the class of a proposed property, so that its calls of the documented member go through
 * {@link Intercepts}. The class names that member in a constant. No jump is added, so its frames stay as they are.
 */
final class Intercepting extends ClassVisitor {
    private static final String HOLDER = "DocoracleProposals";
    private static final String CONSTANT = "$member";
    private static final Handle LINK = new Handle(
            Opcodes.H_INVOKESTATIC,
            Type.getInternalName(Intercepts.class),
            "link",
            MethodType.methodType(
                            CallSite.class,
                            MethodHandles.Lookup.class,
                            String.class,
                            MethodType.class,
                            MethodHandle.class,
                            String.class)
                    .toMethodDescriptorString(),
            false);

    private String owner;
    private String member;
    private List<String> parameters;

    private Intercepting(ClassWriter writer) {
        super(Opcodes.ASM9, writer);
    }

    /** Any other class stays as it is. */
    static byte[] intercepted(String className, byte[] bytes) {
        if (!className.contains(HOLDER)) {
            return bytes;
        }
        ClassReader reader = ClassFiles.open(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(new Intercepting(writer), 0);
        return ClassFiles.withVersion(writer.toByteArray(), ClassFiles.version(bytes));
    }

    @Override
    public FieldVisitor visitField(int access, String name, String type, String generic, Object value) {
        if (name.equals(CONSTANT) && value instanceof String signature) {
            List<String> parts = List.of(signature.split("[#(,)]"));
            owner = parts.get(0);
            member = parts.get(1);
            parameters = parts.subList(2, parts.size());
        }
        return super.visitField(access, name, type, generic, value);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
        MethodVisitor copy = super.visitMethod(access, name, type, generic, thrown);
        return member == null ? copy : new Calls(copy);
    }

    /** The constructor of an inner class takes the outer object first. */
    private boolean takesParameters(String descriptor) {
        List<String> all = Arrays.stream(Type.getArgumentTypes(descriptor))
                .map(Type::getClassName)
                .toList();
        boolean takesOuter = member.equals("<init>") && !all.isEmpty() && owner.startsWith(all.get(0) + "$");
        return all.equals(parameters)
                || takesOuter && all.subList(1, all.size()).equals(parameters);
    }

    private final class Calls extends MethodVisitor {
        Calls(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String holder, String name, String type, boolean isInterface) {
            boolean hasReceiver = opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
            boolean isOwners = hasReceiver || holder.replace('/', '.').equals(owner);
            if (!name.equals(member) || !isOwners || !takesParameters(type)) {
                super.visitMethodInsn(opcode, holder, name, type, isInterface);
                return;
            }
            String object = Type.getObjectType(holder).getDescriptor();
            if (hasReceiver) {
                int kind = isInterface ? Opcodes.H_INVOKEINTERFACE : Opcodes.H_INVOKEVIRTUAL;
                relay("(" + object + type.substring(1), new Handle(kind, holder, name, type, isInterface), owner);
            } else if (opcode == Opcodes.INVOKESTATIC) {
                relay(type, new Handle(Opcodes.H_INVOKESTATIC, holder, name, type, isInterface), "");
            } else {
                Handle constructor = new Handle(Opcodes.H_NEWINVOKESPECIAL, holder, name, type, false);
                relay(type.substring(0, type.length() - 1) + object, constructor, "");
                // The object takes the place of the two uninitialized references under it.
                mv.visitInsn(Opcodes.DUP_X2);
                mv.visitInsn(Opcodes.POP);
                mv.visitInsn(Opcodes.POP2);
            }
        }

        private void relay(String type, Handle real, String receiver) {
            mv.visitInvokeDynamicInsn("call", type, LINK, real, receiver);
        }
    }
}
