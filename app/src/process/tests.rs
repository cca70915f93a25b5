use super::*;

const LONG: Option<Duration> = Some(Duration::from_secs(60));

fn script(text: &str) -> Process {
    Program::new(["sh", "-c", text]).unwrap().start().unwrap()
}

#[test]
fn answers_are_trimmed_and_blank_lines_skipped() {
    let mut process = script(r#"while read x; do printf '\n %s \r\n' "$x"; done"#);
    for word in ["one", "two"] {
        assert_eq!(process.ask(word, LONG, &Stop::new()).unwrap(), word);
    }
}

#[test]
fn an_exit_is_noticed_while_a_child_holds_the_output_open() {
    let mut process = script(r"sleep 60 & printf '\033[31mlast words\n' >&2; exit 3");
    let Err(Failure::Exited(Some(status))) = process.ask("", LONG, &Stop::new()) else { panic!() };
    assert_eq!((status.code(), process.finish().as_str()), (Some(3), "last words"));
}

#[test]
fn a_program_that_never_reads_times_out() {
    let limit = Duration::from_millis(50);
    let answer = script("sleep 60").ask(&"x".repeat(1 << 20), Some(limit), &Stop::new());
    assert_eq!(answer, Err(Failure::Timeout(limit)));
}

#[test]
fn floods_are_cut_off() {
    let mut process = script("head -c 100000 /dev/zero | tr '\\0' x >&2; cat /dev/zero");
    assert_eq!(process.ask("", LONG, &Stop::new()), Err(Failure::Flood));
    assert!(process.finish().len() <= 2000);
}

#[test]
#[cfg(target_os = "linux")]
fn children_are_gone_afterwards_even_from_a_session_of_their_own() {
    let stray = "setsid sh -c 'echo $plain $$; exec sleep 60'";
    let mut process = script(&format!("sleep 60 & plain=$! {stray} & wait"));
    let ids = process.ask("", LONG, &Stop::new()).unwrap();
    let alive = || ids.split(' ').filter(|id| std::fs::exists(format!("/proc/{id}")).unwrap());
    assert_eq!(alive().count(), 2);
    drop(process);
    assert_eq!(alive().count(), 0);
}

#[test]
fn unusable_commands_are_refused_by_cause() {
    let cause =
        |line| Program::parse(line).and_then(|found| found.check()).unwrap_err().to_string();
    assert!(cause("").contains("empty"));
    assert!(cause("echo 'a").contains("open quote"));
    assert!(cause("missing.py").contains("no such file"));
    assert!(cause("no-such-program-anywhere").contains("not found"));
}
