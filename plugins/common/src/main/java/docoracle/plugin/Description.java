package docoracle.plugin;

import java.io.File;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A module, as {@code --description} takes it. Its folders need not exist.
 *
 * @param toolchain the JDK that compiles it
 */
public record Description(File folder, Main main, Tests tests, Dialect dialect, File toolchain) {
    public static final String BASELINE = "docoracle-baseline.jsonl";
    private static final int VERSION = 1;

    /**
     * @param otherSources generated ones, and those of the modules that it depends on
     * @param classpath for both compiling and running, with its own classes first
     */
    public record Main(Collection<File> sources, Collection<File> otherSources, Collection<File> classpath) {}

    /** @param libraries the classpath of the tests, less the module's own classes */
    public record Tests(
            Collection<File> sources,
            Collection<File> resources,
            Collection<File> classes,
            Collection<File> libraries) {
        /** Whether a jar of this artifact is among the libraries. */
        boolean have(String artifact) {
            return libraries.stream().anyMatch(jar -> jar.getName().matches(artifact + "-\\d.*\\.jar"));
        }
    }

    String toJson() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("version", VERSION);
        fields.put("folder", folder);
        fields.put("sources", main.sources());
        fields.put("other-sources", main.otherSources());
        fields.put("classpath", main.classpath());
        fields.put("test-sources", tests.sources());
        fields.put("test-resources", tests.resources());
        fields.put("test-classes", tests.classes());
        fields.put("test-classpath", tests.libraries());
        fields.put("toolchain", toolchain);
        fields.put("release", dialect.release());
        fields.put("source", dialect.source());
        fields.put("preview", dialect.preview());
        fields.put("baseline", new File(folder, BASELINE));
        return fields.entrySet().stream()
                .map(field -> "  " + quoted(field.getKey()) + ": " + json(field.getValue()))
                .collect(Collectors.joining(",\n", "{\n", "\n}\n"));
    }

    private static String json(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(Description::json).collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof File file ? quoted(file.getAbsolutePath()) : String.valueOf(value);
    }

    static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char unit : text.toCharArray()) {
            boolean isPlain = unit >= ' ' && unit != '"' && unit != '\\';
            json.append(isPlain ? String.valueOf(unit) : String.format("\\u%04x", (int) unit));
        }
        return json.append('"').toString();
    }
}
