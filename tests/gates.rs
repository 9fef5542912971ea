//! What makes an `nlp` run pass: limits, a baseline, another model, and enough answers.

pub mod common;

use std::net::TcpListener;

use common::nlp::{nlp, numbered, project, records, relation, summary};
use serde_json::json;

const CASE: &str = "robustness reviews.csv --change case,typos --variants 3";

#[test]
fn a_model_that_refuses_most_inputs_does_not_pass() {
    let project = project();
    project.write(
        "six.txt",
        &String::from_iter((0..6).map(|at| format!("Who sold good pies at stall {at}?\n"))),
    );
    for command in [
        "robustness six.txt --change case",
        "systematicity six.txt",
        "reorder six.txt --models off",
        "qa six.txt --models off",
    ] {
        let run = nlp(&project, "refusing", command);
        assert!(run.stdout.contains("no answer to 5 of 6 inputs"), "{}", run.stdout);
        assert!(!run.stdout.contains("passed") && run.status == Some(1), "{}", run.stdout);
    }
    let run = nlp(&project, "refusing", "robustness six.txt --change case --format jsonl").exits(1);
    assert_eq!(
        (&summary(&run)["passed"], &relation(&run, "case")["faults"]),
        (&json!(false), &json!(["unanswered"]))
    );
    nlp(&project, "refusing", "robustness six.txt --change case --max-unanswered 90%").exits(0);
}

#[test]
fn an_abstention_on_the_input_itself_counts_among_the_inputs_and_not_the_cases() {
    let project = project();
    let unknown = "What is the height of the tower?\nWhat is the height of the wall?\n";
    let few = format!("{unknown}What is the name of the builder?\n");
    let without_cases =
        String::from_iter((0..7).map(|at| format!("Name the builder, the painter and the owner ({at}).\n")));
    project.write("none.txt", unknown);
    project.write("few.txt", &few);
    project.write("most.txt", &(few + &without_cases));
    for command in ["qa", "reorder", "robustness --task answer --replace What=Which"] {
        let with = |data| nlp(&project, "modest", &format!("{command} {data} --models off --max-rate 100%"));
        assert!(with("most.txt").exits(0).stdout.contains(" abstentions"), "{command}");
        assert!(with("few.txt").exits(1).stdout.contains("no answer to 2 of 3 inputs"), "{command}");
        assert_eq!(summary(&with("none.txt --format jsonl").exits(1))["refusals"], 0, "{command}");
    }
}

#[test]
fn a_change_that_the_model_refuses_fails_though_the_others_pass() {
    let run = nlp(&project(), "touchy", "robustness reviews.csv --models off").exits(1);
    assert!(
        run.stdout.contains("no answer to 8 of 8 cases")
            && run.stdout.contains("1 relation with too few answers")
    );
}

#[test]
fn each_relation_may_have_its_own_rate() {
    let project = project();
    let with = |more: &str| nlp(&project, "case_blind", &format!("{CASE}{more}"));
    with(" --max-rate case=34%").exits(0);
    with(" --max-rate typos=34%").exits(1);
    assert!(
        with(" --max-rate 50% --max-rate case=10%")
            .exits(1)
            .stdout
            .contains("over the maximum rate of 10.00%")
    );
    assert!(with(" --max-rate cases=34%").exits(2).stderr.contains("relations are typos, case"));
    project.write("docoracle.toml", "[nlp.max-rates]\ncase = 0.5\nMR1 = 0.1");
    with("").exits(0);
    with(" --max-rate Case=0").exits(1);
}

#[test]
fn with_a_confidence_only_a_sure_excess_fails() {
    let project = project();
    let with =
        |more: &str| nlp(&project, "case_blind", &format!("{CASE} --format jsonl --max-rate 30%{more}"));
    let interval = relation(&with("").exits(1), "case")["interval"].clone();
    assert!(interval["low"].as_f64() < Some(0.3) && interval["high"].as_f64() > Some(0.34), "{interval}");
    with(" --confidence 95%").exits(0);
    project.write("reviews.csv", &numbered(40));
    with(" --confidence 99%").exits(1);
}

#[test]
fn a_baseline_passes_what_it_knows_and_fails_a_rise() {
    let project = project();
    let with = |model, more: &str| nlp(&project, model, &format!("{CASE} --baseline rates.jsonl{more}"));
    assert!(with("case_blind", "").exits(2).stderr.contains("--update-baseline writes it"));
    with("case_blind", " --update-baseline").exits(0);
    assert!(!project.read("rates.jsonl").contains("soup"));
    assert!(with("case_blind", "").exits(0).stdout.contains("the same as the baseline"));
    assert!(with("steady", "").exits(0).stdout.contains("-33.33 points from the 33.33% of the baseline"));
    with("case_blind", " --max-rate 10%").exits(1);

    with("steady", " --update-baseline").exits(0);
    project.write("rates.jsonl", &format!("\u{FEFF}{}", project.read("rates.jsonl").replace('\n', "\r\n")));
    let shift = relation(&with("case_blind", " --format jsonl").exits(1), "case")["reference"].clone();
    assert_eq!(
        json!([shift["rate"], shift["worse"], shift["better"], shift["unshared"]]),
        json!([0.0, 2, 0, 0])
    );
    with("case_blind", " --max-rise 34%").exits(0);
    assert!(with("case_blind", " --format junit").exits(1).stdout.contains("+33.33 points"));
}

#[test]
fn a_baseline_is_no_excuse_for_what_it_lacks_or_the_run_leaves_untested() {
    let project = project();
    let with = |model, more: &str| {
        nlp(&project, model, &format!("robustness reviews.csv --baseline rates.jsonl {more}"))
    };
    with("steady", "--change typos --update-baseline").exits(0);
    let run = with("case_blind", "--change case --variants 3").exits(1);
    assert!(run.stdout.contains("the baseline has no rate for it") && run.stdout.contains("also has typos"));
    project.write("reviews.csv", "text\nIt is so.\n");
    assert!(with("steady", "--models off").exits(2).stderr.contains("typos: no applicable test"));
}

#[test]
fn a_file_that_is_not_this_commands_baseline_is_refused_and_kept() {
    let project = project();
    nlp(&project, "steady", &format!("{CASE} --baseline rates.jsonl --update-baseline")).exits(0);
    let written = project.read("rates.jsonl");
    assert!(
        nlp(&project, "steady", "systematicity reviews.csv --baseline rates.jsonl")
            .exits(2)
            .stderr
            .contains("`nlp robustness`")
    );
    for (damaged, message) in [
        (written.replace("\"version\":1", "\"version\":2"), "upgrade docoracle"),
        (written.replace("\"violations\":0", "\"violations\":99"), "line 2 is not"),
        (written.lines().next().unwrap().into(), "lacks its header or its rates"),
        ("my notes".into(), "line 1 is not"),
    ] {
        project.write("rates.jsonl", &damaged);
        let run =
            nlp(&project, "steady", &format!("{CASE} --baseline rates.jsonl --update-baseline")).exits(2);
        assert!(run.stderr.contains(message), "{}", run.stderr);
        assert_eq!(project.read("rates.jsonl"), damaged);
    }
}

#[test]
fn one_model_is_held_against_another_in_every_command() {
    let project = project();
    project.write("many.txt", &numbered(40));
    for name in ["steady", "case_blind", "coarse", "any"] {
        project.write(name, &format!("exec python3 model.py {name}"));
    }
    // The arguments are split at spaces, and the shell splits at tabs too.
    let with = |model, command: &str, other: &str| {
        nlp(&project, model, &format!("{command} --format jsonl --against cmd:sh\t{other}"))
    };
    let run = with("case_blind", "robustness many.txt --change case --variants 3 --confidence 95%", "steady")
        .exits(1);
    let shift = &relation(&run, "case")["reference"];
    assert!(shift["interval"]["low"].as_f64() > Some(0.3) && shift["worse"] == 40, "{shift}");
    with("steady", "robustness many.txt --change case", "case_blind").exits(0);
    assert!(
        summary(&with("coarse", "systematicity many.txt", "coarse").exits(0))["violations"].as_u64()
            > Some(0)
    );

    project.write(
        "questions.jsonl",
        r#"{"question": "Who built it?", "context": "It was built by Laura Voss"}"#,
    );
    let run = with("reader", "qa questions.jsonl --models off --relation added-to-context", "any").exits(1);
    assert_eq!(records(&run.stdout, "relation")[0]["faults"], json!(["rose"]));
}

#[test]
fn one_hosts_key_is_not_sent_to_another() {
    let own = TcpListener::bind("127.0.0.1:0").unwrap();
    let next = TcpListener::bind("127.0.0.1:0").unwrap();
    let (own, next) = (own.local_addr().unwrap(), next.local_addr().unwrap());
    let model = format!("http://{own}");
    for other in
        [format!("http://localhost:{}", own.port()), format!("http://{next}"), format!("https://{own}")]
    {
        let arguments = ["nlp", "robustness", "reviews.csv", "--model", &model, "--against", &other];
        assert!(project().docoracle(&arguments).exits(2).stderr.contains("one host's key"), "{other}");
    }
}
