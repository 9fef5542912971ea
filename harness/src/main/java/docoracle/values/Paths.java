package docoracle.values;

import static docoracle.values.Calls.call;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Files and folders, all inside the test's temporary folder. No other path is ever given to a call. */
public final class Paths {
    private static final Set<Class<?>> TYPES = Set.of(Path.class, File.class, URI.class, URL.class);

    private record Sample(Recipe path, String trait) {}

    private static final List<Sample> PATHS = List.of(
            new Sample(file(inFolder("a.txt"), "abc\ndef\n"), null),
            new Sample(directory("empty"), " is a folder"),
            new Sample(inFolder("missing"), " does not exist"),
            new Sample(file(inFolder("b.txt"), "ghi"), null),
            new Sample(call(file(call(directory("full"), "resolve", "c.txt"), "jkl"), "getParent"), " is a folder"),
            new Sample(file(inFolder("empty.txt"), ""), " is empty"),
            new Sample(inFolder("missing/inner.txt"), " does not exist"));

    private static final List<String> ADDRESSES =
            List.of("https://host.example/a", "http://host.example:8080/a/b?c=d#e", "mailto:abc@host.example");

    private static final Map<Class<?>, List<Recipe>> CONVERTED = new HashMap<>();

    private Paths() {}

    static boolean covers(Class<?> type) {
        return TYPES.contains(type);
    }

    /** A file, a folder, a missing one and so on, as one of the covered types or as strings. */
    public static List<Recipe> all(Class<?> type) {
        return CONVERTED.computeIfAbsent(type, Paths::converted);
    }

    /** What is special about the path, in words that follow its name, or null. */
    public static String trait(Recipe recipe) {
        int index = recipe instanceof Recipe.Fixed
                        && (covers(recipe.type().raw()) || recipe.type().raw() == String.class)
                ? all(recipe.type().raw()).indexOf(recipe)
                : -1;
        return index < 0 || index >= PATHS.size() ? null : PATHS.get(index).trait;
    }

    private static List<Recipe> converted(Class<?> type) {
        Stream<Recipe> paths = PATHS.stream().map(Sample::path);
        if (type == URL.class) {
            paths = paths.map(path -> call(call(path, "toUri"), "toURL"));
        } else if (type != Path.class) {
            paths = paths.map(
                    path -> call(path, type == File.class ? "toFile" : type == URI.class ? "toUri" : "toString"));
        }
        if (type == URI.class) {
            // These hosts are reserved for examples. A URL would look one up just to be compared.
            paths = Stream.concat(paths, ADDRESSES.stream().map(address -> call(URI.class, "create", address)));
        }
        return paths.<Recipe>map(Recipe.Fixed::new).toList();
    }

    private static Recipe inFolder(String name) {
        return call(new Recipe.Folder(), "resolve", name);
    }

    private static Recipe file(Recipe path, String content) {
        Recipe bytes = call(Recipe.Literal.of(content), "getBytes", Calls.constant(StandardCharsets.class, "UTF_8"));
        return call(Files.class, "write", path, bytes, none(OpenOption[].class));
    }

    private static Recipe directory(String name) {
        return call(Files.class, "createDirectories", inFolder(name), none(FileAttribute[].class));
    }

    private static Recipe none(Class<?> array) {
        return new Recipe.Items(JavaType.of(array), array, List.of());
    }
}
