package docoracle.containment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.lang.reflect.Method;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;
import subjects.Subjects;

class SubjectLoaderTest {
    private final SubjectLoader.Classpath classpath = new SubjectLoader.Classpath(List.of(Subjects.folder()), true);
    private final SubjectLoader loader = new SubjectLoader(classpath);

    private static Method method(SubjectLoader loader, String name) throws NoSuchMethodException {
        return loader.find("subjects.Loops").getMethod(name, int.class);
    }

    @Test
    void aNewLoaderHasNewStaticState() throws Exception {
        method(loader, "call").invoke(null, 1);
        assertEquals(2L, method(loader, "call").invoke(null, 1));
        assertEquals(1L, method(new SubjectLoader(classpath), "call").invoke(null, 1));
    }

    @Test
    void theCodeUnderTestSeesNeitherAsmNorTheSearch() {
        assertNull(loader.find("org.objectweb.asm.ClassReader"));
        assertNull(loader.getResource("org/objectweb/asm/ClassReader.class"));
        assertNull(loader.find("docoracle.search.Search"));
        assertSame(Fuel.class, loader.find("docoracle.containment.Fuel"));
    }

    @Test
    void theConstantsOfAllOverloadsComeOnceEachInTheOrderOfTheCode() throws Exception {
        assertEquals(
                List.of(Date.class, "date", 100, -7, 11, 13, -5, 70_000, 1000),
                loader.constants(method(loader, "constants")));
    }

    @Test
    void aMemberOfTheJdkHasNoConstants() throws Exception {
        assertEquals(List.of(), loader.constants(Integer.class.getMethod("parseInt", String.class)));
    }
}
