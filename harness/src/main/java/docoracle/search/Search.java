package docoracle.search;

import docoracle.containment.Containment;
import docoracle.containment.SubjectLoader;
import docoracle.values.Builder;
import docoracle.values.Catalog;
import docoracle.values.Makers;
import docoracle.values.Signatures;
import docoracle.values.Values;
import docoracle.wire.Binder;
import docoracle.wire.Channel;
import docoracle.wire.ClassPlan;
import docoracle.wire.MemberReport;
import docoracle.wire.ProjectPlan;
import docoracle.wire.Reach;
import docoracle.wire.Reply;
import docoracle.wire.SearchRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Searches the members of one class for each request, and replies once for each member. */
public final class Search {
    private final Containment containment;
    private final Path plans;
    private final ProjectPlan project;
    private final SubjectLoader.Classpath classpath;
    private final Map<String, ClassPlan> classPlans = new HashMap<>();

    private Search(Path scratch, Path plans) throws IOException {
        this.plans = plans;
        this.containment = new Containment(scratch);
        this.project = read("project.json", ProjectPlan.class);
        this.classpath = new SubjectLoader.Classpath(project.classpath(), true);
    }

    /** The arguments are this JVM's scratch folder and the folder of plans. */
    public static void main(String[] arguments) throws IOException {
        Channel.serve(SearchRequest.class, new Search(Path.of(arguments[0]), Path.of(arguments[1]))::search);
    }

    private <T> T read(String name, Class<T> type) {
        try {
            return Binder.read(Files.readString(plans.resolve(name)), type);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private ClassPlan classPlan(String className) {
        String file = project.plans().get(className);
        return file == null ? null : classPlans.computeIfAbsent(file, name -> read(name, ClassPlan.class));
    }

    private void search(SearchRequest request) {
        ClassPlan classPlan = classPlan(request.subject());
        SubjectLoader loader = new SubjectLoader(classpath);
        Thread.currentThread().setContextClassLoader(loader);
        Class<?> subject = loader.find(request.subject());
        Catalog catalog = new Catalog(loader, project.catalog(), classPlan.testPackage());
        Rulebook rulebook = new Rulebook(loader, this::classPlan);
        Builder builder = new Builder(containment, rulebook, request.banned());
        long seed = project.seed();
        Job job = new Job(
                containment,
                loader,
                catalog,
                rulebook,
                builder,
                new Values(catalog, builder, subject, seed),
                seed,
                project.attempts(),
                project.wantsPasses());
        for (int index = request.first(); index < request.end(); index++) {
            Plan plan = rulebook.plan(classPlan, classPlan.members().get(index));
            Magnitude limit = index == request.first() && request.staysSmall() ? Magnitude.SMALL : Magnitude.EXTREME;
            Channel.send(new Reply.Searched(report(job, plan, subject, limit)));
            containment.leaveIfSpoiled();
        }
    }

    private static MemberReport report(Job job, Plan plan, Class<?> subject, Magnitude limit) {
        if (subject == null) {
            return MemberSearch.unreached(plan, Reach.NOT_ON_CLASSPATH);
        }
        try {
            boolean isConstructor = plan.signature().contains("#<init>(");
            if (plan.given.isPrivate()
                    || !job.catalog().canName(subject)
                    || isConstructor && !Makers.isInstantiable(subject)) {
                return MemberSearch.unreached(plan, Reach.NOT_CALLABLE);
            }
            Executable member = (Executable) job.catalog().declared(subject).stream()
                    .filter(candidate -> Signatures.of(candidate).equals(plan.signature()))
                    .findFirst()
                    .orElse(null);
            if (member == null) {
                return MemberSearch.unreached(plan, Reach.NOT_ON_CLASSPATH);
            }
            return new MemberSearch(job, plan, member, limit).run();
        } catch (LinkageError | TypeNotPresentException | MalformedParameterizedTypeException missing) {
            return MemberSearch.unreached(plan, Reach.NOT_ON_CLASSPATH);
        }
    }
}
