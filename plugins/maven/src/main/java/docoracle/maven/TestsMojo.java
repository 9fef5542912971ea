package docoracle.maven;

import docoracle.plugin.Job;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes JUnit tests for what the Javadoc says, among the test sources. */
@Mojo(
        name = "generate-tests",
        defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class TestsMojo extends DocoracleMojo {
    @Override
    Job job() {
        return Job.TESTS;
    }
}
