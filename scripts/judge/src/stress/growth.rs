//! How the time or memory of a solution grows towards a largest input that is too much for it.

use super::rig::INPUT;
use super::{Counterexample, Recipe, Rig};
use crate::judging::Verdict;
use crate::process::Keeper;
use crate::support::error::Result;
use crate::support::files::MB;

/// Adds it to the detail, from runs of the same shape at smaller sizes.
pub fn growth(rig: &Rig, found: &mut Counterexample, keeper: &mut Keeper) -> Result<()> {
    let (Some(description), Some((_, Recipe::Description { seed, size: 100 }))) =
        (&rig.description, &found.origin)
    else {
        return Ok(());
    };
    let Ok(full) = description.spec.largest(*seed, 1.0) else {
        return Ok(());
    };
    let is_time = found.finding.verdict == Verdict::Tle;
    let (mut points, mut failed_at): (Vec<(f64, f64)>, _) = (Vec::new(), full.magnitude);
    // Halvings; and smaller steps near the limit, where a steep cost first shows.
    for share in (1..=12)
        .rev()
        .map(|halvings| 0.5_f64.powi(halvings))
        .chain([0.65, 0.8])
    {
        let Ok(built) = description.spec.largest(*seed, share) else {
            continue;
        };
        let is_new = points
            .last()
            .is_none_or(|(magnitude, _)| built.magnitude > *magnitude);
        if !is_new
            || built.magnitude >= full.magnitude
            || rig.objection(&built.text, false, keeper)?.is_some()
        {
            continue;
        }
        let finding = rig.examiner.judge(&keeper.file(INPUT), None, keeper)?;
        if matches!(finding.verdict, Verdict::Tle | Verdict::Mle) {
            failed_at = built.magnitude;
            break;
        }
        let megabytes = finding.usage.memory.unwrap_or(0) as f64 / MB as f64;
        points.push((
            built.magnitude,
            if is_time {
                finding.time().as_secs_f64()
            } else {
                megabytes
            },
        ));
    }
    let (unit, noise) = if is_time { ("s", 0.004) } else { ("MB", 1.0) };
    found
        .finding
        .add_detail(&describe(&points, [failed_at, full.magnitude], unit, noise));
    Ok(())
}

/// `points` are sizes with their costs, rising. A cost within `noise` of the least is only start-up.
fn describe(points: &[(f64, f64)], [failed_at, full]: [f64; 2], unit: &str, noise: f64) -> String {
    let base = points
        .iter()
        .map(|(_, cost)| *cost)
        .fold(f64::INFINITY, f64::min);
    let telling: Vec<(f64, f64)> = points
        .iter()
        .map(|&(n, cost)| (n, cost - base))
        .filter(|(_, cost)| *cost > noise)
        .collect();
    let [(small, less), .., (large, more)] = telling[telling.len().saturating_sub(3)..] else {
        return match points.last() {
            Some((passed, _)) => format!("it passes at n = {passed}, and not at n = {failed_at}"),
            None => format!("it does not even pass at n = {failed_at}"),
        };
    };
    let power = (more / less).ln() / (large / small).ln();
    let Some(name) = ["n", "n", "n²", "n³", "n⁴"].get(power.round().max(0.0) as usize) else {
        return format!("steeper than n⁴: it passes at n = {large}, and not at n = {failed_at}");
    };
    let at_the_limit = base + more * (full / large).powf(power.round().max(1.0));
    let places = usize::from(at_the_limit < 10.0);
    format!("about {name}: {at_the_limit:.places$} {unit} at the limit")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_power_and_the_cost_at_the_limit() {
        let describe = |cost: fn(f64) -> f64| {
            let points = [1.0, 1e3, 2e3, 4e3].map(|n| (n, 0.02 + cost(n)));
            super::describe(&points, [8e3, 4e4], "s", 0.004)
        };
        assert_eq!(describe(|n| n * n / 4e7), "about n²: 40 s at the limit");
        assert_eq!(describe(|n| n / 1e4), "about n: 4.0 s at the limit");
        assert_eq!(
            describe(|_| 0.0),
            "it passes at n = 4000, and not at n = 8000"
        );
    }
}
