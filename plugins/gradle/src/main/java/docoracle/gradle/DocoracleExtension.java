package docoracle.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;

/** A project's {@code docoracle} block. All else is set in {@code docoracle.toml}. */
public interface DocoracleExtension {
    /** A docoracle of your own, in place of the one from the repository. */
    RegularFileProperty getExecutable();

    /** Further flags for the program, in every task. */
    ListProperty<String> getArguments();
}
