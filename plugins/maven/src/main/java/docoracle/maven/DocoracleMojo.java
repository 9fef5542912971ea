package docoracle.maven;

import docoracle.plugin.Description;
import docoracle.plugin.Invocation;
import docoracle.plugin.Job;
import docoracle.plugin.Platform;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** What every goal does: describes the module, finds the program, and runs it. */
public abstract class DocoracleMojo extends AbstractMojo {
    /** Whether to do nothing. */
    @Parameter(property = "docoracle.skip")
    private boolean skip;

    /** A docoracle of your own, in place of the one from the repository. */
    @Parameter(property = "docoracle.executable")
    private File executable;

    /** Further flags for the program. On the command line, commas part them. */
    @Parameter(property = "docoracle.arguments")
    private List<String> arguments;

    @Parameter(defaultValue = "${project}", readonly = true)
    private MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true)
    private MavenSession session;

    @Inject
    private RepositorySystem repositories;

    @Inject
    private ToolchainManager toolchains;

    abstract Job job();

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        MavenModule module = new MavenModule(project, session, toolchains);
        if (skip || !module.hasSources()) {
            getLog().info(skip ? "Skipped" : "No Java sources");
            return;
        }
        if (!module.isCompiled()) {
            getLog().info("Maven has not compiled this module in this run, so docoracle does. If the code needs an "
                    + "annotation processor or a generator, put `test-compile` before the goal.");
        }
        Invocation.Result result = run(module.describe(), module.top());
        Consumer<String> log = result.failure() == null ? this::logPassing : getLog()::error;
        result.output().lines().forEach(log);
        if (result.failure() != null) {
            throw new MojoFailureException(result.failure());
        }
    }

    private void logPassing(String line) {
        if (line.startsWith("warning: ")) {
            getLog().warn(line.substring("warning: ".length()));
        } else {
            getLog().info(line);
        }
    }

    private Invocation.Result run(Description description, File top) throws MojoExecutionException {
        File work = new File(project.getBuild().getDirectory(), "docoracle");
        File out = job() == Job.TESTS ? new File(project.getBuild().getTestSourceDirectory()) : work;
        File program = executable == null ? resolveProgram() : executable;
        try {
            return new Invocation(job(), description, top, work, out, Objects.requireNonNullElse(arguments, List.of()))
                    .run(program, "mvn test-compile docoracle:baseline");
        } catch (IOException failure) {
            throw new MojoExecutionException("Cannot run " + program, failure);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("docoracle was interrupted", interruption);
        }
    }

    /** It lies where the plugin does, or else among the project's libraries. */
    private File resolveProgram() throws MojoExecutionException {
        Artifact artifact = new DefaultArtifact(
                Platform.GROUP, Platform.ARTIFACT, Platform.classifier(), Platform.EXTENSION, Platform.version());
        ArtifactRequest request = new ArtifactRequest().setArtifact(artifact);
        project.getRemotePluginRepositories().forEach(request::addRepository);
        project.getRemoteProjectRepositories().forEach(request::addRepository);
        try {
            return repositories
                    .resolveArtifact(session.getRepositorySession(), request)
                    .getArtifact()
                    .getFile();
        } catch (ArtifactResolutionException failure) {
            throw new MojoExecutionException(
                    "Cannot find " + artifact + ", the program for this platform. Run `make install-plugins` in "
                            + "docoracle's sources, name one with -Ddocoracle.executable=FILE, or pass -Ddocoracle.skip",
                    failure);
        }
    }
}
