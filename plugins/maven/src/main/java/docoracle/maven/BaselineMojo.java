package docoracle.maven;

import docoracle.plugin.Job;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Accepts the errors of today, so that only new ones fail a check. */
@Mojo(name = "baseline", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
public final class BaselineMojo extends DocoracleMojo {
    @Override
    Job job() {
        return Job.BASELINE;
    }
}
