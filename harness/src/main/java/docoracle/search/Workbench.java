package docoracle.search;

import docoracle.containment.Containment;
import docoracle.containment.SubjectLoader;
import docoracle.values.Builder;
import docoracle.values.Catalog;
import docoracle.values.Values;
import docoracle.wire.Binder;
import docoracle.wire.ClassPlan;
import docoracle.wire.Footprint;
import docoracle.wire.Input;
import docoracle.wire.ProjectPlan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one searching JVM keeps from request to request: its containment, the class files and the plans. */
public final class Workbench {
    private final Containment containment;
    private final Path plans;
    private final ProjectPlan project;
    private final SubjectLoader.Classpath classpath;
    private final Map<String, ClassPlan> classPlans = new HashMap<>();

    public Workbench(Path scratch, Path plans) throws IOException {
        this.plans = plans;
        this.containment = new Containment(scratch);
        this.project = read("project.json", ProjectPlan.class);
        this.classpath = new SubjectLoader.Classpath(project.classpath(), true);
    }

    /** A file in the folder of plans. */
    public <T> T read(String name, Class<T> type) {
        try {
            return Binder.read(Files.readString(plans.resolve(name)), type);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** Null if the class has no contracts. */
    ClassPlan classPlan(String className) {
        Footprint.note(Input.Kind.PLAN, className);
        String file = project.plans().get(className);
        return file == null ? null : classPlans.computeIfAbsent(file, name -> read(name, ClassPlan.class));
    }

    /** Loads the project afresh, for the search of one class. With no package, only public members are used. */
    public Job open(String subject, String testPackage, List<String> banned) {
        Thread.currentThread().setContextClassLoader(null);
        containment.renew(banned);
        Footprint.renew();
        SubjectLoader loader = new SubjectLoader(classpath);
        Thread.currentThread().setContextClassLoader(loader);
        Catalog catalog = new Catalog(loader, NotedIndex.of(project.catalog()), testPackage);
        Rulebook rulebook = new Rulebook(loader, this::classPlan);
        Builder builder = new Builder(containment, rulebook, banned);
        Values values = new Values(catalog, builder, loader.find(subject), project.seed());
        return new Job(
                containment,
                loader,
                catalog,
                rulebook,
                builder,
                values,
                project.seed(),
                project.attempts(),
                project.wantsPasses());
    }
}
