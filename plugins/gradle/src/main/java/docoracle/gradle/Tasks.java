package docoracle.gradle;

import docoracle.plugin.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.attributes.Category;
import org.gradle.api.attributes.VerificationType;
import org.gradle.api.file.FileCollection;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Registers a project's tasks, and connects them to its source sets. */
record Tasks(Project project, DocoracleExtension extension, Configuration program) {
    void register() {
        TaskProvider<DocoracleTask> baseline =
                register("docoracleBaseline", Job.BASELINE, "Accepts the errors of today, so that only new ones fail.");
        TaskProvider<DocoracleTask> tests =
                register("docoracleGenerateTests", Job.TESTS, "Writes JUnit tests for what the Javadoc says.");
        TaskProvider<DocoracleTask> check =
                register("docoracleCheck", Job.CHECK, "Runs the code against its Javadoc, and fails on a new error.");
        TaskProvider<DocoracleTask> report =
                register("docoracleReport", Job.REPORT, "Writes the page of a check. No finding fails the build.");
        List.of(baseline, tests).forEach(own -> own.configure(task -> task.doNotTrackState("It changes your files")));
        List.of(check, report).forEach(own -> own.configure(task -> task.mustRunAfter(baseline)));
        project.getTasks().named(LifecycleBasePlugin.CHECK_TASK_NAME).configure(task -> task.dependsOn(check));
        compiler(set(SourceSet.TEST_SOURCE_SET_NAME)).configure(task -> task.mustRunAfter(tests));
    }

    private TaskProvider<DocoracleTask> register(String name, Job job, String description) {
        return project.getTasks().register(name, DocoracleTask.class, task -> {
            task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
            task.setDescription(description);
            task.getJob().set(job);
            task.getArguments().addAll(extension.getArguments());
            task.getProgram().from((Callable<Object>)
                    () -> extension.getExecutable().isPresent() ? extension.getExecutable() : program);
            task.getTop().set(project.getRootDir());
            task.getReports().convention(project.getLayout().getBuildDirectory().dir("reports/" + name));
            task.getOutputs().upToDateWhen(new DocoracleTask.IsRepeatable());
            task.getOutputs().cacheIf("it depends only on its inputs", new DocoracleTask.IsRepeatable());
            connectMain(task, set(SourceSet.MAIN_SOURCE_SET_NAME));
            connectTests(task, set(SourceSet.TEST_SOURCE_SET_NAME), job);
        });
    }

    private void connectMain(DocoracleTask task, SourceSet main) {
        task.getSources().from(main.getJava().getSourceDirectories());
        task.getOtherSources().from(main.getOutput().getGeneratedSourcesDirs(), siblingSources(main));
        task.getClasspath().from(main.getRuntimeClasspath(), main.getCompileClasspath());
        TaskProvider<JavaCompile> compiler = compiler(main);
        task.getCompiler().set(compiler.flatMap(JavaCompile::getJavaCompiler));
        task.getCompilerArguments().set(project.provider(() -> arguments(compiler.get())));
    }

    private void connectTests(DocoracleTask task, SourceSet test, Job job) {
        task.getTestSources().from(test.getJava().getSourceDirectories());
        task.getTestResources().from(test.getResources().getSourceDirectories());
        // An old generated test that no longer compiles must not keep a new one from being written.
        task.getTestClasses()
                .from(
                        job == Job.TESTS
                                ? (Callable<Object>)
                                        () -> test.getOutput().getClassesDirs().getFiles()
                                : test.getOutput().getClassesDirs());
        task.getTestLibraries()
                .from(
                        project.getConfigurations().named(test.getRuntimeClasspathConfigurationName()),
                        project.getConfigurations().named(test.getCompileClasspathConfigurationName()));
    }

    /** Those of the projects that it depends on, whose Javadoc its classes inherit. */
    private FileCollection siblingSources(SourceSet main) {
        ObjectFactory objects = project.getObjects();
        Configuration classpath = project.getConfigurations().getByName(main.getCompileClasspathConfigurationName());
        return classpath
                .getIncoming()
                .artifactView(view -> {
                    view.withVariantReselection();
                    view.setLenient(true);
                    view.componentFilter(ProjectComponentIdentifier.class::isInstance);
                    view.getAttributes()
                            .attribute(
                                    Category.CATEGORY_ATTRIBUTE, objects.named(Category.class, Category.VERIFICATION))
                            .attribute(
                                    VerificationType.VERIFICATION_TYPE_ATTRIBUTE,
                                    objects.named(VerificationType.class, VerificationType.MAIN_SOURCES));
                })
                .getFiles();
    }

    private static List<String> arguments(JavaCompile compiler) {
        List<String> arguments = new ArrayList<>(List.of("--source=" + compiler.getSourceCompatibility()));
        if (compiler.getOptions().getRelease().isPresent()) {
            arguments.add("--release=" + compiler.getOptions().getRelease().get());
        }
        // A Groovy script puts its own kind of string there.
        for (Object argument : compiler.getOptions().getCompilerArgs().toArray()) {
            arguments.add(argument.toString());
        }
        return arguments;
    }

    private TaskProvider<JavaCompile> compiler(SourceSet set) {
        return project.getTasks().named(set.getCompileJavaTaskName(), JavaCompile.class);
    }

    private SourceSet set(String name) {
        return project.getExtensions().getByType(SourceSetContainer.class).getByName(name);
    }
}
