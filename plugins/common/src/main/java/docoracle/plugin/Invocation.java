package docoracle.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of docoracle on one module.
 *
 * @param top the top folder of the build, from which reports and baselines name their files
 * @param work for the files that pass between the plugin and the program
 * @param out the folder of the reports, or for {@link Job#TESTS} the root of the test sources
 * @param arguments the user's own, for the program
 */
public record Invocation(Job job, Description module, File top, File work, File out, List<String> arguments) {
    private static final String PAGE = "index.html";
    private static final String SARIF = "docoracle.sarif";
    private static final int FOUND_ERRORS = 1;

    /**
     * @param output all that the program wrote, in one piece, since modules may run side by side
     * @param failure why the build is to fail, or null
     */
    public record Result(String output, String failure) {}

    /** @param baselineCommand what a user types to update the baseline */
    public Result run(File program, String baselineCommand) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(work.toPath());
        Path description = Files.writeString(folder.resolve("module.json"), module.toJson());
        Path log = folder.resolve("output.txt");
        if (job != Job.TESTS) {
            // A run that fails early must not leave an earlier one's report.
            Files.deleteIfExists(out.toPath().resolve(PAGE));
            Files.deleteIfExists(out.toPath().resolve(SARIF));
        }
        ProcessBuilder builder = new ProcessBuilder(command(runnable(program), description));
        // It is used where the toolchain is too old for docoracle.
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.directory(top)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = process.waitFor();
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8) + remark(status);
            return new Result(output.stripTrailing(), failure(status, baselineCommand));
        } finally {
            process.destroy();
        }
    }

    /** A repository keeps no permissions, and a shared one may not let us set them. */
    private File runnable(File program) throws IOException {
        if (program.canExecute() || program.setExecutable(true, false)) {
            return program;
        }
        File copy = new File(work, program.getName());
        Files.copy(program.toPath(), copy.toPath(), StandardCopyOption.REPLACE_EXISTING);
        return copy.setExecutable(true) ? copy : program;
    }

    List<String> command(File program, Path description) {
        List<String> command = new ArrayList<>(List.of(program.getAbsolutePath()));
        if (job == Job.TESTS) {
            command.addAll(List.of("junit", "--out", out.getPath()));
            if (!hasJupiter() && module.tests().have("junit") && !isGiven("--junit")) {
                command.addAll(List.of("--junit", "4"));
            }
        } else {
            command.addAll(List.of("check", "--html", new File(out, PAGE).getPath()));
            command.addAll(List.of("--sarif", new File(out, SARIF).getPath()));
        }
        if (job == Job.BASELINE) {
            command.add("--update-baseline");
        }
        File settings = Settings.of(module.folder(), top).file();
        if (settings.isFile() && !isGiven("--config")) {
            command.addAll(List.of("--config", settings.getPath()));
        }
        command.addAll(List.of("--description", description.toString()));
        command.addAll(arguments);
        return command;
    }

    private boolean isGiven(String flag) {
        return arguments.stream().anyMatch(own -> own.equals(flag) || own.startsWith(flag + "="));
    }

    private boolean hasJupiter() {
        return module.tests().have("junit-jupiter-api");
    }

    private String remark(int status) {
        if (status != 0 && !hasFoundErrors(status)) {
            return "";
        } else if (job == Job.REPORT) {
            return "wrote " + new File(out, PAGE);
        }
        boolean lacksJUnit =
                job == Job.TESTS && !hasJupiter() && !module.tests().have("junit");
        return lacksJUnit
                ? "warning: generated tests need JUnit; add org.junit.jupiter:junit-jupiter for the tests"
                : "";
    }

    /** A loader or a wrapper that never starts the program may exit with the same status. */
    private boolean hasFoundErrors(int status) {
        return status == FOUND_ERRORS && (job == Job.TESTS ? isGiven("--check") : new File(out, PAGE).isFile());
    }

    String failure(int status, String baselineCommand) {
        if (status == 0) {
            return null;
        } else if (!hasFoundErrors(status)) {
            return "docoracle could not do its job (exit status " + status + "); its output above says why.";
        }
        return switch (job) {
            case CHECK -> "The code and its Javadoc disagree, or too little was tested: see above, or "
                    + new File(out, PAGE) + ". To accept the errors of today, run `" + baselineCommand + "`.";
            case TESTS -> "The generated tests are out of date; generate them again.";
            case REPORT, BASELINE -> null;
        };
    }
}
