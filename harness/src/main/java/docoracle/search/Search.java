package docoracle.search;

import docoracle.containment.Containment;
import docoracle.containment.SubjectLoader;
import docoracle.values.Builder;
import docoracle.values.Catalog;
import docoracle.values.Makers;
import docoracle.values.Signatures;
import docoracle.values.Values;
import docoracle.wire.Channel;
import docoracle.wire.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Searches the members of one class for each request, and replies once for each member. */
public final class Search {
    private final Containment containment;
    private final Path plans;
    /** The classpath, the catalog's index, the settings, and the file of each class's plans. */
    private final Json project;

    private final SubjectLoader.Classpath classpath;
    private final Map<String, Json> classPlans = new HashMap<>();

    private Search(Path scratch, Path plans) throws IOException {
        this.plans = plans;
        this.containment = new Containment(scratch);
        this.project = read("project.json");
        this.classpath = new SubjectLoader.Classpath(project.get("classpath").texts(), true);
    }

    /** The arguments are this JVM's scratch folder and the folder of plans. */
    public static void main(String[] arguments) throws IOException {
        Channel.serve(new Search(Path.of(arguments[0]), Path.of(arguments[1]))::search);
    }

    private Json read(String name) {
        try {
            return Json.parse(Files.readString(plans.resolve(name)));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private Json classPlan(String className) {
        Json file = project.get("plans").get(className);
        return file.isNull() ? null : classPlans.computeIfAbsent(file.text(), this::read);
    }

    private void search(Json request) {
        Json classPlan = classPlan(request.get("class").text());
        SubjectLoader loader = new SubjectLoader(classpath);
        Thread.currentThread().setContextClassLoader(loader);
        Class<?> subject = loader.find(request.get("class").text());
        Catalog catalog = new Catalog(
                loader, project.get("catalog"), classPlan.get("package").text());
        Rulebook rulebook = new Rulebook(loader, this::classPlan);
        Builder builder =
                new Builder(containment, rulebook, request.get("banned").texts());
        long seed = project.get("seed").number();
        Job job = new Job(
                containment,
                loader,
                catalog,
                rulebook,
                builder,
                new Values(catalog, builder, subject, seed),
                seed,
                project.get("attempts").integer(),
                project.get("wantsPasses").isTrue());
        List<Json> members = classPlan.get("members").items();
        int first = request.get("first").integer();
        for (int index = first; index < request.get("end").integer(); index++) {
            Plan plan = rulebook.plan(classPlan, members.get(index));
            Magnitude limit =
                    index == first && request.get("staysSmall").isTrue() ? Magnitude.SMALL : Magnitude.EXTREME;
            Channel.send("searched", report(job, plan, subject, limit));
            containment.leaveIfSpoiled();
        }
    }

    private static Map<String, Object> report(Job job, Plan plan, Class<?> subject, Magnitude limit) {
        if (subject == null) {
            return MemberSearch.unreached(plan, "not-on-classpath");
        }
        try {
            boolean isConstructor = plan.signature().contains("#<init>(");
            if (plan.json.get("isPrivate").isTrue()
                    || !job.catalog().canName(subject)
                    || isConstructor && !Makers.isInstantiable(subject)) {
                return MemberSearch.unreached(plan, "not-callable");
            }
            Executable member = (Executable) job.catalog().declared(subject).stream()
                    .filter(candidate -> Signatures.of(candidate).equals(plan.signature()))
                    .findFirst()
                    .orElse(null);
            if (member == null) {
                return MemberSearch.unreached(plan, "not-on-classpath");
            }
            return new MemberSearch(job, plan, member, limit).run();
        } catch (LinkageError | TypeNotPresentException | MalformedParameterizedTypeException missing) {
            return MemberSearch.unreached(plan, "not-on-classpath");
        }
    }
}
