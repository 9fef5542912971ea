package branches;

import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * A conditional jump or a switch, as a line of the file that {@link Survey} writes.
 *
 * @param method its name and descriptor
 * @param first the number of its first branch: the jump not taken, or the switch's default
 * @param count how many branches it has
 * @param cases for a switch, each key followed by the number of its branch
 */
record Site(String owner, String method, int line, int opcode, int first, int count, int[] cases) {
    static Site parse(String text) {
        String[] fields = text.split("\t");
        int[] numbers = new int[fields.length - 2];
        for (int index = 0; index < numbers.length; index++) {
            numbers[index] = Integer.parseInt(fields[index + 2]);
        }
        int[] cases = Arrays.copyOfRange(numbers, 4, numbers.length);
        return new Site(fields[0], fields[1], numbers[0], numbers[1], numbers[2], numbers[3], cases);
    }

    String text() {
        String rest = Arrays.stream(cases).mapToObj(number -> "\t" + number).collect(Collectors.joining());
        return owner + "\t" + method + "\t" + line + "\t" + opcode + "\t" + first + "\t" + count + rest;
    }
}
