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
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Files and folders, all inside the test's temporary folder. No other path is ever given to a call. */
public final class Paths {
    private static final Set<Class<?>> TYPES = Set.of(Path.class, File.class, URI.class, URL.class);

    private static final List<Recipe> PATHS = List.of(
            file(inFolder("a.txt"), "abc\ndef\n"),
            directory("empty"),
            inFolder("missing"),
            file(inFolder("b.txt"), "ghi"),
            call(file(call(directory("full"), "resolve", "c.txt"), "jkl"), "getParent"),
            file(inFolder("empty.txt"), ""),
            inFolder("missing/inner.txt"));

    private static final List<Recipe> STRINGS = converted(String.class);

    private Paths() {}

    static boolean covers(Class<?> type) {
        return TYPES.contains(type);
    }

    /** A file, a folder, a missing one and so on, as one of the covered types or as strings. */
    public static List<Recipe> all(Class<?> type) {
        return type == String.class ? STRINGS : converted(type);
    }

    private static List<Recipe> converted(Class<?> type) {
        Stream<Recipe> paths = PATHS.stream();
        if (type == URL.class) {
            paths = paths.map(path -> call(call(path, "toUri"), "toURL"));
        } else if (type != Path.class) {
            paths = paths.map(
                    path -> call(path, type == File.class ? "toFile" : type == URI.class ? "toUri" : "toString"));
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
