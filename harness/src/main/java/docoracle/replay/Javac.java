package docoracle.replay;

import docoracle.wire.Channel;
import docoracle.wire.CompileRequest;
import docoracle.wire.Reply;
import docoracle.wire.Reply.Rejection;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles classes that start each method on a new line. One that does not compile is left out and
 * reported, and costs no other. Runs none of the project's code.
 */
public final class Javac {
    private static final List<String> OPTIONS = List.of(
            "-proc:none",
            "-implicit:none",
            "-g:lines",
            "-nowarn",
            "-Xlint:none",
            "-Xmaxerrs",
            "1000000",
            "-XDshould-stop.ifError=FLOW",
            "-XDstringConcat=inline");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null);

    Javac() {}

    public static void main(String[] arguments) {
        Javac javac = new Javac();
        Channel.send(new Reply.Ready());
        Channel.serve(CompileRequest.class, request -> Channel.send(new Reply.Compiled(javac.compile(request))));
    }

    /** The methods that were left out. */
    List<Rejection> compile(CompileRequest request) throws IOException {
        List<File> classpath = request.classpath().stream().map(File::new).toList();
        files.setLocation(StandardLocation.CLASS_PATH, classpath);
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(new File(request.out())));
        List<Unit> units =
                new ArrayList<>(request.units().stream().map(Unit::new).toList());
        List<String> options = new ArrayList<>(OPTIONS);
        options.addAll(request.options());
        List<Rejection> rejected = new ArrayList<>();
        while (!units.isEmpty()) {
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            if (compiler.getTask(Writer.nullWriter(), files, found, options, null, units)
                    .call()) {
                break;
            }
            int before = rejected.size();
            for (Diagnostic<? extends JavaFileObject> error : found.getDiagnostics()) {
                if (error.getKind() == Diagnostic.Kind.ERROR && error.getSource() instanceof Unit unit) {
                    unit.reject(unit.methodAt(error.getLineNumber()), error.getMessage(Locale.ROOT), rejected);
                }
            }
            units.removeIf(unit -> unit.isHopeless);
            if (rejected.size() == before) {
                throw new IOException("javac failed: " + found.getDiagnostics());
            }
        }
        return rejected;
    }

    private static final class Unit extends SimpleJavaFileObject {
        private final String name;
        private final String header;
        private final List<String> methods;
        private boolean isHopeless;

        Unit(CompileRequest.Source unit) {
            super(URI.create("unit:/Unit" + unit.name().hashCode() + ".java"), Kind.SOURCE);
            name = unit.name();
            header = unit.header();
            methods = new ArrayList<>(unit.methods());
        }

        /** The header is on the first line. */
        int methodAt(long line) {
            int index = -1;
            for (long start = 2; start <= line && ++index < methods.size(); ) {
                start += lineBreaks(methods.get(index)).length() + 1;
            }
            return index;
        }

        /** They stay when a method is left out, so that the others keep their lines. */
        private static String lineBreaks(String method) {
            return "\n".repeat((int) method.chars().filter(own -> own == '\n').count());
        }

        /** Leaves out a method, or all of them if the error is in none. */
        void reject(int method, String message, List<Rejection> rejected) {
            isHopeless |= method < 0 || method >= methods.size();
            for (int index = 0; index < methods.size(); index++) {
                if ((isHopeless || index == method)
                        && !methods.set(index, lineBreaks(methods.get(index))).isBlank()) {
                    rejected.add(new Rejection(name, index, message));
                }
            }
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return header + " {\n" + String.join("\n", methods) + "\n}";
        }
    }
}
