//! Input past a stated limit is refused by name, within a cap on memory and on time.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn each_limit_is_a_quick_refusal() {
    let project = Sandbox::new();
    let line =
        |cell: fn(usize) -> String| (0..=100_000).map(cell).collect::<Vec<_>>().join(",") + "\n";
    project.write("wide.csv", &(line(|at| format!("x{at}")) + &line(|_| "1".into())));
    project.write(
        "classes.csv",
        &format!("x,y\n{}", (0..1001).map(|row| format!("{row},c{row}\n")).collect::<String>()),
    );
    project.write(
        "methods.csv",
        &[
            "data".to_owned() + &(0..51).map(|at| format!(",m{at}")).collect::<String>(),
            "a".to_owned() + &",1".repeat(51),
        ]
        .join("\n"),
    );
    let doubling = (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    project.write("bomb.yaml", &format!("a0: &a0 [x]\n{}", doubling.collect::<String>()));
    project.write("deep.yaml", &format!("seed: {}", "[".repeat(100_000)));
    let hundred = (1..=100).map(|value| value.to_string()).collect::<Vec<_>>().join(",");

    for (command, cause) in [
        ("fit wide.csv --target x0 -o model", "limit of 100000"),
        ("fit classes.csv --target y -o model", "limit of 1000"),
        ("fit /dev/zero --target y -o model", "/dev/zero"),
        ("predict /dev/zero wave.csv", "not an rbfnet model"),
        ("fit wave.csv --target level --param units=100001 -o model", "1 to 100000"),
        (
            "fit rings.csv --target ring --method abc --param units=10000 --param population=100000 -o model",
            "of memory here",
        ),
        ("compare methods.csv --better lower", "2 to 50 methods"),
        ("run -f bomb.yaml", "bomb.yaml"),
        ("run -f deep.yaml", "deep.yaml"),
        (
            &format!("run --set 'studies.small.sweep={{units: [{hundred}], scale: [{hundred}]}}'"),
            "1000",
        ),
    ] {
        let (code, printed) = project
            .shell(&format!("ulimit -v 3000000; ulimit -t 10; rbfnet --threads 2 {command}"));
        assert!(matches!(code, Some(1 | 2)), "{command}: {printed}");
        assert_has(&printed, cause);
    }
}
