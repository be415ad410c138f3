//! The cache's promises, on a graph of toy jobs.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Mutex;

use rbfnet_files::publish;
use rbfnet_pipeline::{Graph, Hole, Job, Output, Reasons, State, Store, run, survey};

/// `length` measures a word, `double` repeats that, and `report` describes it, hole or not.
fn graph(word: &str) -> Graph<'_> {
    let mut graph = Graph::default();
    let mut length = Job::new("length".into(), "txt", move |_| match word {
        "absent" => Err(Hole::Skipped("no word".into())),
        "wrong" => Err(Hole::Failed("bad word".into())),
        "panic" => panic!("a bug"),
        _ => Ok(word.len().to_string().into_bytes().into()),
    });
    length.fact("word", word);
    let mut double =
        Job::new("double".into(), "txt", |inputs| Ok(inputs.read(0)?.repeat(2).into()));
    double.fact("step", "double").inputs = vec![graph.add(length)];
    let mut report = Job::new("report".into(), "txt", |inputs| {
        Ok(format!("{:?}", inputs.try_read(0)?).into_bytes().into())
    });
    (report.inputs, report.tolerates_holes) = (vec![graph.add(double)], true);
    graph.add(report);
    graph
}

/// One letter per job: ran, cached, failed, skipped.
fn letters(store: &Store, word: &str) -> String {
    let letter = |state: &State| match state {
        State::Done { ran: true, .. } => 'r',
        State::Done { .. } => 'c',
        State::Missing { hole: Hole::Failed(_), .. } => 'f',
        _ => 's',
    };
    run(&graph(word), store, 2, "a test", &|_| ()).iter().map(letter).collect()
}

#[test]
fn a_job_that_runs_alone_overlaps_no_other() {
    let (events, mut graph) = (&Mutex::new(Vec::new()), Graph::default());
    for number in 0..24 {
        let mut job = Job::new(number.to_string(), "txt", move |_| {
            events.lock().unwrap().push((number, 1));
            std::thread::sleep(std::time::Duration::from_millis(2));
            events.lock().unwrap().push((number, -1));
            Ok(Vec::new().into())
        });
        (job.runs_alone, job.inputs) =
            (number % 3 == 0, Vec::from_iter((number >= 12).then(|| number - 11)));
        job.fact("number", number);
        graph.add(job);
    }
    run(&graph, &store().1, 4, "a test", &|_| ());
    let events = events.lock().unwrap();
    for (at, &(number, _)) in
        events.iter().enumerate().filter(|(_, event)| event.0 % 3 == 0 && event.1 == 1)
    {
        assert_eq!(
            (events[..at].iter().map(|event| event.1).sum::<i32>(), events[at + 1]),
            (0, (number, -1))
        );
    }
    assert_eq!(events.len(), 48);
}

fn store() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    (folder, store)
}

#[test]
fn only_what_changed_runs_and_an_unchanged_output_stops_the_ripple() {
    let (_folder, store) = store();
    let runs = ["fox", "fox", "owl", "hare", "fox"].map(|word| letters(&store, word));
    assert_eq!(runs, ["rrr", "ccc", "rcc", "rrr", "ccc"]);
}

#[test]
fn holes_pass_on_to_a_tolerant_job_and_are_tried_again() {
    let (_folder, store) = store();
    let runs = ["absent", "wrong", "wrong", "panic"].map(|word| letters(&store, word));
    assert_eq!(runs, ["ssr", "ffr", "ffc", "ffr"]);
}

#[test]
fn damaged_artifacts_and_records_are_recomputed() {
    let (folder, store) = store();
    letters(&store, "fox");
    let record = survey(&graph("fox"), &store, 1)[1].record().unwrap().clone();
    fs::write(store.path(&record), "34").unwrap();
    assert_eq!(letters(&store, "fox"), "crc");
    let path = folder.path().join("records").join(&record.key);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(&record.digest, "altered"))
        .unwrap();
    assert_eq!(letters(&store, "fox"), "crc");
}

#[test]
fn a_survey_says_why() {
    let (_folder, store) = store();
    let why = |word, id| {
        let graph = graph(word);
        Reasons::new(&graph, &survey(&graph, &store, 1), &store).why(id)
    };
    assert_eq!(why("fox", 0), "it has never run");
    letters(&store, "fox");
    assert_eq!(
        [why("owl", 0), why("owl", 1)],
        ["word: fox → owl", "the output of `length` may change"]
    );
    letters(&store, "wrong");
    assert_eq!(why("wrong", 0), "it failed last time: bad word");
}

#[test]
fn the_costliest_job_starts_first_and_twins_run_once() {
    let ((_folder, store), order) = (store(), &Mutex::new(Vec::new()));
    let mut graph = Graph::default();
    for cost in [2, 9, 5, 9] {
        let mut job = Job::new("job".into(), "txt", move |_| {
            order.lock().unwrap().push(cost);
            Ok(Output::from(Vec::new()))
        });
        job.fact("cost", cost).cost = cost.into();
        graph.add(job);
    }
    run(&graph, &store, 1, "", &|_| ());
    assert_eq!(*order.lock().unwrap(), [9, 5, 2]);
}

#[test]
fn cleaning_keeps_what_may_be_used_and_waits_for_other_runs() {
    let (folder, other) = store();
    let clean = |word| {
        let (store, graph) = (Store::open(folder.path()).unwrap(), graph(word));
        let states = survey(&graph, &store, 1);
        store.clean(&[(&graph, states)])
    };
    assert_eq!([letters(&other, "fox"), letters(&other, "hare")], ["rrr", "rrr"]);
    assert!(clean("fox").is_err());
    drop(other);
    fs::write(folder.path().join("artifacts/notes.txt"), "mine").unwrap();
    assert_eq!(clean("fox").unwrap().0, 6);
    assert_eq!(clean("owl").unwrap().0, 2);
    assert_eq!(letters(&Store::open(folder.path()).unwrap(), "owl"), "rcc");
    assert!(folder.path().join("artifacts/notes.txt").exists());
}

#[test]
fn publishing_touches_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        publish(folder.path(), &BTreeMap::from([(name.into(), text.into())]))
    };
    let read = |name| fs::read_to_string(folder.path().join(name)).ok();
    fs::write(folder.path().join("mine"), "notes").unwrap();
    write("old", "1").and(write("new", "2")).and(write("new", "3")).unwrap();
    assert!(write("mine", "4").is_err());
    assert_eq!(
        [read("old"), read("new"), read("mine")],
        [None, Some("3".into()), Some("notes".into())]
    );
}
