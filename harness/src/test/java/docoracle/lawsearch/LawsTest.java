package docoracle.lawsearch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** javac cannot see a slip in the names that the annotations of {@code laws/} hold. */
class LawsTest {
    static List<Class<?>> families() throws IOException, ClassNotFoundException {
        List<Class<?>> families = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("../laws"))) {
            for (Path file : files.sorted().toList()) {
                families.add(Class.forName(
                        "docoracle.laws." + file.getFileName().toString().replace(".java", "")));
            }
        }
        families.removeIf(family -> !family.isAnnotationPresent(Contract.class));
        return families;
    }

    private static Stream<Method> methodsOf(Class<?>... types) {
        return Stream.concat(
                Arrays.stream(types).flatMap(type -> Arrays.stream(type.getMethods())),
                Arrays.stream(Object.class.getDeclaredMethods()));
    }

    @ParameterizedTest
    @MethodSource("families")
    void aContractNamesMethodsOfItsType(Class<?> family) {
        Contract contract = family.getAnnotation(Contract.class);
        Set<String> known = methodsOf(contract.of()).map(Method::getName).collect(Collectors.toSet());
        Stream<String> named = Stream.of(contract.steps(), contract.questions(), contract.views())
                .flatMap(Arrays::stream);
        assertEquals(List.of(), named.filter(name -> !known.contains(name)).toList());
    }

    @ParameterizedTest
    @MethodSource("families")
    void aLawIsStaticAndAboutAMethodOfItsSubject(Class<?> family) {
        List<Method> laws = Arrays.stream(family.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Law.class))
                .toList();
        assertTrue(laws.size() > 0);
        for (Method method : laws) {
            String about = method.getAnnotation(Law.class).about();
            Stream<Method> known =
                    methodsOf(family.getAnnotation(Contract.class).of(), method.getParameterTypes()[0]);
            assertTrue(
                    about.isEmpty() || known.map(Property::brief).anyMatch(about::equals),
                    method + " is about " + about);
            assertTrue(Modifier.isStatic(method.getModifiers()), method + " is not static");
        }
    }
}
