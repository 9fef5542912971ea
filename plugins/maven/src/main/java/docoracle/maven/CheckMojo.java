package docoracle.maven;

import docoracle.plugin.Job;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Runs the code against its Javadoc, and fails the build on a new error. */
@Mojo(
        name = "check",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class CheckMojo extends DocoracleMojo {
    @Override
    Job job() {
        return Job.CHECK;
    }
}
