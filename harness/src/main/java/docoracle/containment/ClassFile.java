package docoracle.containment;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * A class file whose loops burn {@link Fuel}, and the constants that its methods use.
 *
 * <p>Each backward jump is sent through a call at the method's end, so no instruction moves and every
 * table stays right. The detours have no stack map frames: the JVM must run without the verifier.
 */
final class ClassFile {
    private static final int BIPUSH = 16;
    private static final int SIPUSH = 17;
    private static final int LDC = 18;
    private static final int LDC_W = 19;
    private static final int IINC = 132;
    private static final int IFEQ = 153;
    private static final int GOTO = 167;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int INVOKESTATIC = 184;
    private static final int INSTANCEOF = 193;
    private static final int WIDE = 196;
    private static final int IFNULL = 198;
    private static final int IFNONNULL = 199;

    /** Each instruction's length by opcode, 32 to a row, with 0 where it varies. */
    private static final String LENGTHS = "11111111111111112323322222111111"
            + "11111111111111111111112222211111"
            + "11111111111111111111111111111111"
            + "11111111111111111111111111111111"
            + "11113111111111111111111113333333"
            + "33333333320011111133333335532311"
            + "3311043355";

    /** A class that follows {@code instanceof}, as {@code java/util/Date}. */
    record Tested(String name) {}

    /** The integers, strings and tested classes in the methods of each name. */
    final Map<String, Set<Object>> constants = new HashMap<>();

    final byte[] metered;

    private final ByteBuffer in;
    private final DataOutputStream out;
    /** Where each entry of the constant pool starts. */
    private final int[] pool;

    ClassFile(byte[] bytes) throws IOException {
        ByteArrayOutputStream result = new ByteArrayOutputStream(bytes.length + 256);
        in = ByteBuffer.wrap(bytes);
        out = new DataOutputStream(result);
        copy(8);
        pool = new int[Short.toUnsignedInt(in.getShort())];
        if (pool.length + 6 > 0xffff) {
            metered = bytes;
            return;
        }
        copyPool();
        copy(6);
        copy(2 * copyShort());
        copyMembers();
        copyMembers();
        copy(in.remaining());
        metered = result.toByteArray();
    }

    /** Adds six entries, of which the last is the method {@code Fuel.burn}. */
    private void copyPool() throws IOException {
        out.writeShort(pool.length + 6);
        for (int index = 1; index < pool.length; index++) {
            int start = in.position();
            pool[index] = start;
            switch (in.get(start)) {
                case 1 -> copy(3 + shortAt(start + 1));
                case 7, 8, 16, 19, 20 -> copy(3);
                case 15 -> copy(4);
                case 5, 6 -> {
                    copy(9);
                    index++;
                }
                default -> copy(5);
            }
        }
        for (String text : new String[] {Fuel.class.getName().replace('.', '/'), "burn", "()V"}) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        addEntry(7, pool.length);
        addEntry(12, pool.length + 1, pool.length + 2);
        addEntry(10, pool.length + 3, pool.length + 4);
    }

    private void addEntry(int tag, int... references) throws IOException {
        out.writeByte(tag);
        for (int reference : references) {
            out.writeShort(reference);
        }
    }

    private void copyMembers() throws IOException {
        for (int members = copyShort(); members > 0; members--) {
            String name = text(shortAt(in.position() + 2));
            copy(6);
            for (int attributes = copyShort(); attributes > 0; attributes--) {
                if (text(copyShort()).equals("Code")) {
                    copyCode(constants.computeIfAbsent(name, key -> new LinkedHashSet<>()));
                } else {
                    copy(4 + in.getInt(in.position()));
                }
            }
        }
    }

    private void copyCode(Set<Object> found) throws IOException {
        int attributeLength = in.getInt();
        int limits = in.getInt();
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        ByteBuffer code = ByteBuffer.allocate(3 * bytes.length).put(bytes);
        for (int at = 0; at < bytes.length; at += length(code, at)) {
            int opcode = Byte.toUnsignedInt(bytes[at]);
            boolean jumps = opcode >= IFEQ && opcode <= GOTO || opcode == IFNULL || opcode == IFNONNULL;
            int detour = code.position();
            if (jumps && code.getShort(at + 1) <= 0 && detour + 6 <= Short.MAX_VALUE) {
                int target = at + code.getShort(at + 1);
                code.putShort(at + 1, (short) (detour - at));
                code.put((byte) INVOKESTATIC).putShort((short) (pool.length + 5));
                code.put((byte) GOTO).putShort((short) (target - detour - 3));
            }
            collect(code, at, found);
        }
        out.writeInt(attributeLength + code.position() - bytes.length);
        out.writeInt(limits);
        out.writeInt(code.position());
        out.write(code.array(), 0, code.position());
        copy(attributeLength - 8 - bytes.length);
    }

    private void collect(ByteBuffer code, int at, Set<Object> found) throws IOException {
        int table = (at + 4) & ~3;
        switch (Byte.toUnsignedInt(code.get(at))) {
            case BIPUSH -> found.add((int) code.get(at + 1));
            case SIPUSH -> found.add((int) code.getShort(at + 1));
            case LDC -> collectString(Byte.toUnsignedInt(code.get(at + 1)), found);
            case LDC_W -> collectString(Short.toUnsignedInt(code.getShort(at + 1)), found);
            case INSTANCEOF -> found.add(
                    new Tested(text(shortAt(pool[Short.toUnsignedInt(code.getShort(at + 1))] + 1))));
            case TABLESWITCH -> {
                found.add(code.getInt(table + 4));
                found.add(code.getInt(table + 8));
            }
            case LOOKUPSWITCH -> {
                for (int pair = 0; pair < code.getInt(table + 4); pair++) {
                    found.add(code.getInt(table + 8 + 8 * pair));
                }
            }
            default -> {}
        }
    }

    private void collectString(int index, Set<Object> found) throws IOException {
        if (in.get(pool[index]) == 8) {
            found.add(text(shortAt(pool[index] + 1)));
        }
    }

    private static int length(ByteBuffer code, int at) {
        int opcode = Byte.toUnsignedInt(code.get(at));
        int table = (at + 4) & ~3;
        return switch (opcode) {
            case TABLESWITCH -> table - at + 16 + 4 * (code.getInt(table + 8) - code.getInt(table + 4));
            case LOOKUPSWITCH -> table - at + 8 + 8 * code.getInt(table + 4);
            case WIDE -> Byte.toUnsignedInt(code.get(at + 1)) == IINC ? 6 : 4;
            default -> LENGTHS.charAt(opcode) - '0';
        };
    }

    private String text(int index) throws IOException {
        return new DataInputStream(new ByteArrayInputStream(in.array(), pool[index] + 1, in.limit())).readUTF();
    }

    private int shortAt(int position) {
        return Short.toUnsignedInt(in.getShort(position));
    }

    private int copyShort() throws IOException {
        copy(2);
        return shortAt(in.position() - 2);
    }

    private void copy(int length) throws IOException {
        out.write(in.array(), in.position(), length);
        in.position(in.position() + length);
    }
}
