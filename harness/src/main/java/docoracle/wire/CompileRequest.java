package docoracle.wire;

import java.util.List;

/**
 * Asks for classes to be compiled into the folder {@code out}. The reply is {@link Reply.Compiled}.
 *
 * @param options for javac, to choose the release of Java
 */
public record CompileRequest(List<String> classpath, String out, List<String> options, List<Source> units) {
    /**
     * @param name a binary name
     * @param header all before the class's opening brace, on one line
     * @param methods each on one line
     */
    public record Source(String name, String header, List<String> methods) {}
}
