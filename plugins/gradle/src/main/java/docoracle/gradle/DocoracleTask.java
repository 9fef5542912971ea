package docoracle.gradle;

import docoracle.plugin.Description;
import docoracle.plugin.Dialect;
import docoracle.plugin.Invocation;
import docoracle.plugin.Job;
import docoracle.plugin.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.Task;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.api.tasks.TaskAction;
import org.gradle.jvm.toolchain.JavaCompiler;

/** Runs docoracle on one project. */
@CacheableTask
public abstract class DocoracleTask extends DefaultTask {
    @Input
    public abstract Property<Job> getJob();

    /** Further flags for the program. */
    @Input
    public abstract ListProperty<String> getArguments();

    /** One file. */
    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public abstract ConfigurableFileCollection getProgram();

    /** Folders. Those in the build folder are generated, and not checked. */
    @SkipWhenEmpty
    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getSources();

    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getOtherSources();

    @Classpath
    public abstract ConfigurableFileCollection getClasspath();

    /** Factories and properties may lie there. */
    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getTestSources();

    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getTestResources();

    @Classpath
    public abstract ConfigurableFileCollection getTestClasses();

    @Classpath
    public abstract ConfigurableFileCollection getTestLibraries();

    @Nested
    @Optional
    public abstract Property<JavaCompiler> getCompiler();

    @Input
    public abstract ListProperty<String> getCompilerArguments();

    /** The top folder of the build. */
    @Internal
    public abstract DirectoryProperty getTop();

    @OutputDirectory
    public abstract DirectoryProperty getReports();

    /** The settings, the files that they name, the proposals and the baseline. */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public List<File> getSettingsFiles() {
        List<File> files = new ArrayList<>(settings().files());
        files.add(new File(folder(), Description.BASELINE));
        return files;
    }

    /** Those that the settings pass to the code under test. */
    @Input
    public Map<String, String> getVariables() {
        return settings().variables(System.getenv());
    }

    /** The build's own Java runs the code where the toolchain is too old. */
    @Input
    public int getBuildJava() {
        return Runtime.version().feature();
    }

    @Inject
    protected abstract ProjectLayout getLayout();

    @TaskAction
    public void run() throws IOException, InterruptedException {
        Job job = getJob().get();
        File out = job == Job.TESTS ? testRoot() : getReports().get().getAsFile();
        Invocation.Result result = new Invocation(
                        job,
                        describe(),
                        top(),
                        getTemporaryDir(),
                        out,
                        getArguments().get())
                .run(getProgram().getSingleFile(), "gradle docoracleBaseline");
        if (result.failure() != null) {
            getLogger().error("{}", result.output());
            throw new GradleException(result.failure());
        }
        getLogger().lifecycle("{}", result.output());
    }

    private Description describe() {
        List<File> sources = written(getSources());
        List<File> others = new ArrayList<>(getSources().plus(getOtherSources()).getFiles());
        others.removeAll(sources);
        File toolchain = getCompiler().isPresent()
                ? getCompiler().get().getMetadata().getInstallationPath().getAsFile()
                : new File(System.getProperty("java.home"));
        return new Description(
                folder(),
                new Description.Main(sources, others, getClasspath().getFiles()),
                new Description.Tests(
                        getTestSources().getFiles(),
                        getTestResources().getFiles(),
                        getTestClasses().getFiles(),
                        getTestLibraries().getFiles()),
                Dialect.of(getCompilerArguments().get()),
                toolchain);
    }

    private File testRoot() {
        return written(getTestSources()).stream()
                .findFirst()
                .orElseThrow(
                        () -> new GradleException("The test source set has no Java folder to write to; give it one."));
    }

    /** Those that are not generated. */
    private List<File> written(ConfigurableFileCollection folders) {
        Path build = getLayout().getBuildDirectory().get().getAsFile().toPath();
        return folders.getFiles().stream()
                .filter(folder -> !folder.toPath().startsWith(build))
                .toList();
    }

    private Settings settings() {
        return Settings.of(folder(), top());
    }

    private File folder() {
        return getLayout().getProjectDirectory().getAsFile();
    }

    private File top() {
        return getTop().get().getAsFile();
    }

    /** With these flags a result depends on Git's history, on the clock, or on a file that is no input. */
    static final class IsRepeatable implements Spec<Task> {
        @Override
        public boolean isSatisfiedBy(Task task) {
            return ((DocoracleTask) task)
                    .getArguments().get().stream()
                            .noneMatch(flag -> flag.matches("--(since|budget|config|baseline|jdk|fresh)(=.*)?"));
        }
    }
}
