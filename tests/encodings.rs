//! Files as people save them give what the clean file gives.

pub mod common;

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;

use common::{Run, Sandpit};

type Save = fn(&str) -> Vec<u8>;

/// "Windows" knows only the letters of Latin-1, and the curly apostrophe.
const SAVES: [(&str, Save); 7] = [
    ("Clean", |text| text.into()),
    ("Marked", |text| format!("\u{feff}{text}").into()),
    ("Crlf", |text| text.replace('\n', "\r\n").into()),
    ("Cr", |text| text.replace('\n', "\r").into()),
    ("Windows", |text| text.replace('\n', "\r\n").replace('’', "\u{92}").chars().map(|c| c as u8).collect()),
    ("Little", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("Big", |text| text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_be_bytes).collect()),
];

const MENU: &str = r#"/** A café’s menu. */
public final class Menu {
    /**
     * <pre>
     * Menu.café("thé") = "thé glacé"
     * </pre>
     *
     * @param entrée the café’s dish, not null
     * @throws IllegalArgumentException if entrée is empty
     */
    public static String café(String entrée) {
        if (entrée.isEmpty()) {
            throw new IllegalStateException("vidé");
        }
        return entrée + " glacé";
    }
}
"#;
const SOURCES: &str = "mes sources é";

/// The arguments are split at spaces, and then `~` is a space. It runs in the C locale.
fn docoracle(project: &Sandpit, arguments: &str) -> Run {
    fs::create_dir_all(project.path("tmp é")).unwrap();
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    command.args(arguments.split(' ').map(|word| word.replace('~', " "))).env("LC_ALL", "C");
    Run::of(command.env("TMPDIR", project.path("tmp é")).env("DOCORACLE_CACHE", project.path("cache é")))
}

/// A class's name and bytes, in the default package, for each way to save `source`.
fn menus(source: &str) -> Vec<(String, Vec<u8>)> {
    let java: [(&str, Save); 2] = [
        ("Tabs", |text| text.replace("    ", "\t").into()),
        ("Escaped", |text| text.replace('é', "\\u00e9").replace("public", "\\u0070ublic").into()),
    ];
    let menu = |(name, save): (&str, Save)| {
        (format!("{name}Menu"), save(&source.replace("Menu", &format!("{name}Menu"))))
    };
    SAVES.into_iter().chain(java).map(menu).collect()
}

/// All the menus, in a folder that links to itself, and in a jar.
fn restaurant() -> Sandpit {
    let project = Sandpit::of("tests/fixtures/nlp");
    project.write("docoracle.toml", "models.mode = 'off'");
    fs::create_dir(project.path(SOURCES)).unwrap();
    symlink(".", project.path(&format!("{SOURCES}/again"))).unwrap();
    let mut jar = zip::ZipWriter::new(fs::File::create(project.path("mon é.jar")).unwrap());
    for (class, bytes) in menus(MENU) {
        let file = format!("{SOURCES}/{class}.java");
        fs::write(project.path(&file), &bytes).unwrap();
        jar.start_file(file, zip::write::SimpleFileOptions::default()).unwrap();
        jar.write_all(&bytes).unwrap();
    }
    jar.finish().unwrap();
    project
}

/// The records of one class, without its name and what follows from that.
fn records_of(run: &Run, class: &str) -> Vec<serde_json::Value> {
    let own = run.stdout.lines().filter(|line| line.contains(&format!("\"class\":\"{class}\"")));
    let record = |line: &str| {
        let mut record: serde_json::Value = serde_json::from_str(&line.replace(class, "Menu")).unwrap();
        record.as_object_mut().unwrap().retain(|key, _| key != "id" && key != "group");
        record
    };
    own.map(record).collect()
}

#[test]
fn java_is_read_alike_from_a_folder_a_file_and_a_jar() {
    let project = restaurant();
    let folder = docoracle(&project, "compile mes~sources~é --format jsonl").exits(0);
    assert_eq!(docoracle(&project, "compile mon~é.jar --format jsonl").stdout, folder.stdout);
    let clean = records_of(&folder, "CleanMenu");
    assert_eq!((&clean[1]["text"], &clean[1]["line"]), (&"the café’s dish, not null".into(), &8.into()));
    for (class, _) in menus(MENU) {
        let file = docoracle(&project, &format!("compile mes~sources~é/{class}.java --format jsonl"));
        assert_eq!(records_of(&folder, &class), clean, "{class}");
        assert_eq!(records_of(&file, &class), clean, "{class}");
    }
}

#[test]
fn java_is_checked_tested_and_patched_alike() {
    let project = restaurant();
    let check = docoracle(&project, "check mon~é.jar --format jsonl").exits(1);
    let [finding] = &records_of(&check, "CleanMenu")[..] else { panic!("{}", check.stdout) };
    assert_eq!(finding["observed"], "threw java.lang.IllegalStateException: vidé");

    docoracle(&project, "junit mes~sources~é --out tests~é").exits(0);
    let tests = |class: &str| project.read(&format!("tests é/{class}DocTest.java")).replace(class, "Menu");
    // A finding's id, and the digests after the class, are made of the class's name.
    let code = |class: &str| {
        let text = tests(class);
        text.lines()
            .take_while(|line| *line != "}")
            .filter(|line| !line.contains("// Fails"))
            .collect::<String>()
    };
    // The project's build reads them in its own encoding.
    assert!(tests("CleanMenu").is_ascii() && tests("CleanMenu").contains("Menu.caf\\u00e9(\"th\\u00e9\")"));

    let mut suggest = project.command("sh");
    let script = r#""$0" check "$1" --suggest | git apply --exclude '*Little*' --exclude '*Big*'"#;
    suggest.args(["-c", script, env!("CARGO_BIN_EXE_docoracle"), SOURCES]);
    Run::of(suggest.env("DOCORACLE_CACHE", project.path("cache é"))).exits(0);
    for (class, mended) in menus(&MENU.replace("IllegalArgument", "IllegalState")) {
        assert_eq!(records_of(&check, &class), std::slice::from_ref(finding), "{class}");
        assert_eq!(code(&class), code("CleanMenu"), "{class}");
        let is_utf16 = mended.contains(&0);
        assert!(
            is_utf16 || fs::read(project.path(&format!("{SOURCES}/{class}.java"))).unwrap() == mended,
            "{class}"
        );
    }
}

/// Saves the files in each way, and gives what all the runs print.
#[track_caller]
fn alike(project: &Sandpit, files: &[String], run: impl Fn(Save) -> String) -> String {
    let texts: Vec<_> = files.iter().map(|file| project.read(file)).collect();
    let clean = run(SAVES[0].1);
    for (name, save) in SAVES.into_iter().rev() {
        files.iter().zip(&texts).for_each(|(file, text)| fs::write(project.path(file), save(text)).unwrap());
        assert_eq!(run(save), clean, "{name}");
    }
    clean
}

#[test]
fn settings_grammars_and_docoracles_own_files_are_read_alike() {
    let project = Sandpit::of("tests/fixtures/ci");
    project.write("docoracle.toml", "# Zoë’s\nmodels.mode = 'off'\ngrammars = ['à nous.grammar']\n");
    project
        .write("à nous.grammar", "# Zoë’s\nAdjective:\n    in arrears => `it < 0`\n        + in arrears\n");
    project.replace("src/main/java/store/Bin.java", "is negative", "is in arrears");
    for arguments in
        ["spec src", "check src --save all.json", "merge all.json --baseline known --update-baseline"]
    {
        docoracle(&project, arguments).exits(0);
    }
    assert!(project.read("known").contains("in arrears"));
    let files = ["docoracle.toml", "à nous.grammar", "docoracle.spec", "all.json", "known"].map(String::from);
    let run = |arguments| docoracle(&project, arguments).exits(0).stdout;
    alike(&project, &files, |_| run("spec src --check") + &run("merge all.json --baseline known"));
}

#[test]
fn a_bot_is_mutated_alike_and_its_mutants_are_saved_as_it_was() {
    for (fixture, file, word) in
        [("library", "data/nlu.yml", "hello there"), ("pizzeria", "intents/Fallback.json", "Sorry")]
    {
        let (bot, project) =
            (Sandpit::of(&format!("corpus/bots/{fixture}")), Sandpit::of("tests/fixtures/nlp"));
        bot.replace(file, word, &format!("{word} Zoë’s"));
        bot.files("").iter().for_each(|file| project.write(&format!("le bot é/{file}"), &bot.read(file)));
        let mutate = |arguments: &str| {
            docoracle(
                &project,
                &format!("mutate le~bot~é --models off --operator DPmax,MPmin,DPR,DCS {arguments}"),
            )
        };
        mutate("--export clean").exits(0);
        let verdicts = alike(&project, &project.files("le bot é"), |save| {
            mutate("--export saved").exits(0);
            for file in project.files("clean") {
                let saved = fs::read(project.path(&file.replacen("clean", "saved", 1))).unwrap();
                assert!(saved == save(&project.read(&file)), "{file}");
            }
            fs::remove_dir_all(project.path("saved")).unwrap();
            let run = mutate("--runner simulator --no-search --format jsonl").exits(1);
            let records =
                run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
            records
                .map(|record| format!("{} {} {}\n", record["description"], record["line"], record["status"]))
                .collect()
        });
        assert!(verdicts.contains("killed") && verdicts.contains("survived"), "{verdicts}");
    }
}

#[test]
fn link_loops_and_the_leavings_of_macos_are_no_part_of_a_bot() {
    let bot = Sandpit::of("corpus/bots/library");
    let list = || docoracle(&bot, "mutate --list --models off").exits(0).stdout;
    let clean = list();
    bot.write("data/._nlu.yml", "\0\x05\x16\x07\0\x02\0\0Mac OS X");
    symlink("..", bot.path("data/above")).unwrap();
    symlink("itself", bot.path("data/itself")).unwrap();
    assert_eq!(list(), clean);
}
