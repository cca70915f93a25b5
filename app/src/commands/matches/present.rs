//! A match's summary in words.

use std::time::Duration;

use anyhow::Result;
use plywise::Verdict;
use plywise::arena::{Elo, Sprt, Tally};
use plywise_dynamic::arena::Summary;
use plywise_dynamic::rows::{self, Row};
use plywise_dynamic::{figures, style};

use crate::terminal::{Output, warn};

/// Prints the summary, and warns of all that makes it less than it seems.
pub fn report(out: &Output, summary: &Summary, max_plies: u32) -> Result<()> {
    warn_of_flaws(summary, max_plies);
    out.json(&rows::Match::of(summary).to_json())?;
    Ok(out.text(in_full(summary))?)
}

/// Such as `12 wins, 3 draws, 5 losses`.
pub fn results(tally: &Tally) -> String {
    let kinds = [(Verdict::Win, "wins"), (Verdict::Draw, "draws"), (Verdict::Loss, "losses")];
    let each = kinds.map(|(verdict, many)| match tally.count(verdict) {
        1 => format!("1 {verdict}"),
        count => format!("{} {many}", figures::count(count)),
    });
    each.join(", ")
}

fn warn_of_flaws(summary: &Summary, max_plies: u32) {
    let games = summary.tally.games();
    for (name, forfeits) in summary.names.iter().zip(&summary.forfeits) {
        for (count, first) in forfeits.iter() {
            let (reason, told) = (first.reason, first.told_of(name));
            warn(format_args!(
                "{count} of {games} games forfeited ({reason}); in the first, {told}"
            ));
        }
    }
    if summary.stopped > 0 {
        warn(format_args!(
            "{} of {games} games were stopped after {max_plies} plies, and count as draws",
            summary.stopped
        ));
    }
    if summary.repeats > 0 {
        warn(format_args!(
            "{} of {games} games repeat an earlier one move for move, so the interval is too \
             narrow; use longer or more openings, or ties=random",
            summary.repeats
        ));
    }
}

fn in_full(summary: &Summary) -> String {
    let (tally, [a, b]) = (&summary.tally, &summary.names);
    let [pace_a, pace_b] =
        summary.pace.map(|pace| figures::time(Duration::from_secs_f64(pace.seconds_per_move())));
    let pairs = tally.pairs().map(|count| count.to_string()).join(", ");
    let mut facts = vec![
        ("Result", format!("{} ({:.1}%)", results(tally), 100.0 * tally.score())),
        ("Pairs", format!("{pairs} with 0, ½, 1, 1½, 2 points")),
        ("Elo", lead(tally.elo())),
        ("Per move", format!("{pace_a} against {pace_b}")),
    ];
    facts.extend(summary.sprt.map(|sprt| ("SPRT", test(sprt, tally))));
    let facts = facts.iter().map(|(label, value)| format!("\n{label:<10}{value}"));
    format!("{} against {}{}", style::good(a), style::strong(b), facts.collect::<String>())
}

fn lead(elo: Elo) -> String {
    let Elo { estimate, low, high, .. } = elo;
    match estimate {
        _ if estimate >= Elo::CAP => {
            format!("at least {low:+.0} (95% interval, with no upper end)")
        }
        _ if estimate <= -Elo::CAP => {
            format!("at most {high:+.0} (95% interval, with no lower end)")
        }
        _ if low <= 0.0 && 0.0 <= high => {
            format!("{estimate:+.0} (95% interval {low:+.0} to {high:+.0}: either may be stronger)")
        }
        _ => format!("{estimate:+.0} (95% interval {low:+.0} to {high:+.0})"),
    }
}

fn test(sprt: Sprt, tally: &Tally) -> String {
    let decision = match sprt.decision(tally) {
        Some(accepted) => format!("accepts a lead of {}", sprt.lead(accepted)),
        None => "undecided".to_owned(),
    };
    let ratio = sprt.log_ratio(tally);
    format!("{decision} (log-likelihood ratio {ratio:.2}, bounds ±{:.2})", Sprt::BOUND)
}
