package docoracle.lawsearch;

import docoracle.containment.SubjectLoader;
import docoracle.property.Law;
import docoracle.search.Job;
import docoracle.search.Workbench;
import docoracle.subjects.Ownership;
import docoracle.wire.Channel;
import docoracle.wire.LawPlan;
import docoracle.wire.LawReport;
import docoracle.wire.LawRequest;
import docoracle.wire.Reach;
import docoracle.wire.Reply;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Holds one class to the laws for each request. */
public final class LawServer {
    private final Workbench workbench;
    private final Lawbook lawbook;
    private final Ownership ownership;

    private LawServer(Workbench workbench) throws ReflectiveOperationException, URISyntaxException {
        this.workbench = workbench;
        LawPlan plan = workbench.read("laws.json", LawPlan.class);
        Path jar = Path.of(
                Law.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        lawbook = new Lawbook(
                plan.families(), new SubjectLoader(new SubjectLoader.Classpath(List.of(jar.toString()), true)));
        ownership = new Ownership(plan.own());
    }

    /** The arguments are this JVM's scratch folder and the folder of plans. */
    public static void main(String[] arguments) throws Exception {
        Channel.serve(
                LawRequest.class, new LawServer(new Workbench(Path.of(arguments[0]), Path.of(arguments[1])))::serve);
    }

    private void serve(LawRequest request) {
        Job job = workbench.open(request.subject(), request.testPackage().orElse(null), request.banned());
        job.values().stopInventing();
        Channel.send(new Reply.Tried(report(job, request)));
        job.containment().leaveIfSpoiled();
    }

    private LawReport report(Job job, LawRequest request) {
        Class<?> subject = job.loader().find(request.subject());
        try {
            if (subject != null) {
                return job.catalog().canName(subject)
                        ? new ClassSearch(job, subject, request, lawbook, ownership).run()
                        : unreached(null);
            }
        } catch (LinkageError | TypeNotPresentException | MalformedParameterizedTypeException missing) {
            // It is as good as missing itself.
        }
        return unreached(Reach.NOT_ON_CLASSPATH);
    }

    private static LawReport unreached(Reach why) {
        return new LawReport(Optional.ofNullable(why), List.of(), List.of(), List.of());
    }
}
