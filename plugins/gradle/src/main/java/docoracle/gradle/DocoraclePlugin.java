package docoracle.gradle;

import docoracle.plugin.Platform;
import java.io.File;
import java.util.Set;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.initialization.Settings;
import org.gradle.api.initialization.dsl.ScriptHandler;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.PluginAware;

/** Gives a Java project the tasks of docoracle. In a settings script, it gives them to every Java project. */
public final class DocoraclePlugin implements Plugin<PluginAware> {
    private static final String NAME = "docoracle";

    @Override
    public void apply(PluginAware target) {
        if (target instanceof Project project) {
            applyToProject(project);
        } else if (target instanceof Settings settings) {
            applyToAll(settings);
        } else {
            throw new IllegalArgumentException("Apply the docoracle plugin in a settings script or a build script.");
        }
    }

    private static void applyToProject(Project project) {
        DocoracleExtension extension = project.getExtensions().create(NAME, DocoracleExtension.class);
        Configuration program = project.getConfigurations().create(NAME, own -> {
            own.setDescription("The docoracle program for this platform.");
            own.setCanBeConsumed(false);
            own.defaultDependencies(all -> all.add(project.getDependencies().create(artifact())));
        });
        project.getPlugins().withType(JavaPlugin.class, java -> new Tasks(project, extension, program).register());
    }

    /** The program is first sought where the plugin came from, so that no project needs another repository. */
    private static void applyToAll(Settings settings) {
        ScriptHandler script = settings.getBuildscript();
        Set<File> found = script.getConfigurations()
                .detachedConfiguration(script.getDependencies().create(artifact()))
                .getIncoming()
                .artifactView(view -> view.setLenient(true))
                .getFiles()
                .getFiles();
        settings.getGradle().beforeProject(project -> {
            project.getPluginManager().apply(DocoraclePlugin.class);
            found.forEach(
                    project.getExtensions().getByType(DocoracleExtension.class).getExecutable()::set);
        });
    }

    private static String artifact() {
        return String.join(":", Platform.GROUP, Platform.ARTIFACT, Platform.version(), Platform.classifier()) + "@"
                + Platform.EXTENSION;
    }
}
