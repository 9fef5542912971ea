package docoracle.maven;

import docoracle.plugin.Job;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes the page and the SARIF file of a check. No finding fails the build. */
@Mojo(
        name = "report",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class ReportMojo extends DocoracleMojo {
    @Override
    Job job() {
        return Job.REPORT;
    }
}
