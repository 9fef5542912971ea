package docoracle.search;

import docoracle.values.Bindings;
import docoracle.values.Makers;
import docoracle.values.Signatures;
import docoracle.wire.Channel;
import docoracle.wire.ClassPlan;
import docoracle.wire.MemberReport;
import docoracle.wire.Reach;
import docoracle.wire.Reply;
import docoracle.wire.SearchRequest;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.nio.file.Path;

/** Searches one member for each request. */
public final class Search {
    private final Workbench workbench;
    private Job job;

    private Search(Workbench workbench) {
        this.workbench = workbench;
    }

    /** The arguments are this JVM's scratch folder and the folder of plans. */
    public static void main(String[] arguments) throws IOException {
        Workbench workbench = new Workbench(Path.of(arguments[0]), Path.of(arguments[1]));
        Channel.serve(SearchRequest.class, new Search(workbench)::search);
    }

    private void search(SearchRequest request) {
        ClassPlan classPlan = workbench.classPlan(request.subject());
        if (request.startsAfresh()) {
            // So that nothing here keeps the last class's objects.
            job = null;
            job = workbench.open(request.subject(), classPlan.testPackage(), request.banned());
        }
        Class<?> subject = job.loader().find(request.subject());
        Plan plan = job.rulebook().plan(classPlan, classPlan.members().get(request.member()));
        Magnitude limit = request.staysSmall() ? Magnitude.SMALL : Magnitude.EXTREME;
        Channel.send(new Reply.Searched(report(job, plan, subject, limit)));
        job.containment().leaveIfSpoiled();
    }

    private static MemberReport report(Job job, Plan plan, Class<?> subject, Magnitude limit) {
        if (subject == null) {
            return MemberSearch.unreached(plan, Reach.NOT_ON_CLASSPATH);
        }
        try {
            boolean isConstructor = plan.signature().contains("#<init>(");
            if (plan.given.isPrivate()
                    || !job.catalog().canName(subject)
                    || isConstructor && !canConstruct(job, subject)) {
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

    private static boolean canConstruct(Job job, Class<?> type) {
        return Makers.isInstantiable(type)
                || Makers.isInstantiableWithin(type)
                || job.catalog().gaps(new Bindings(job.catalog()).instance(type)) != null;
    }
}
