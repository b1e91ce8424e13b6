//! Measures how the time or the memory of a solution grows towards one of the largest inputs.
//!
//! The solution is run on the same shape at smaller sizes. The least cost among those runs is taken
//! for its start-up. If the rest of the cost rises by 2^p while n doubles, it grows as n^p.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::inputs::{Input, Inputs};
use super::proof::Measured;
use super::source::{LARGEST_SIZE, Source};
use super::validator::Legality;
use crate::judging::{Examiner, Finding, Verdict};
use crate::process::Keeper;
use crate::support::error::Result;
use crate::support::files::MB;

/// The powers from 1 up. A cost that grows more slowly than n is called n too.
const POWERS: [&str; 4] = ["n", "n²", "n³", "n⁴"];

/// A pass that is quicker than this has no growth worth measuring.
const WORTH_MEASURING: Duration = Duration::from_millis(40);
/// Caches make n log n look steeper than it is, but not this steep.
const ABOVE_N_LOG_N: f64 = 1.6;
/// The power must also be this much above that by which the input grows.
const ABOVE_THE_INPUT: f64 = 0.5;

#[derive(Clone, Copy)]
struct Resource {
    unit: &'static str,
    /// A cost within this of the least is only start-up.
    noise: f64,
    cost: fn(&Finding) -> f64,
}

const TIME: Resource = Resource {
    unit: "s",
    noise: 0.004,
    cost: |finding| finding.time().as_secs_f64(),
};

const MEMORY: Resource = Resource {
    unit: "MB",
    noise: 1.0,
    cost: |finding| finding.usage.memory.unwrap_or(0) as f64 / MB as f64,
};

/// One run that stayed within the limits.
#[derive(Clone, Copy)]
pub struct Point {
    pub n: f64,
    pub bytes: f64,
    pub cost: f64,
}

pub struct Curve {
    resource: Resource,
    /// By rising n.
    points: Vec<Point>,
    /// The n and the bytes of the largest input.
    full_n: f64,
    full_bytes: f64,
    /// The least n that was over a limit, if one below `full_n` was.
    pub failed_at: Option<f64>,
}

/// Two points far enough above the start-up to give a slope. Their costs are without it.
struct Slope {
    start_up: f64,
    low: Point,
    high: Point,
}

/// Adds the growth to the detail of a TLE or an MLE on one of the description's largest inputs.
pub fn add_to_failure(
    examiner: &Examiner,
    inputs: &Inputs,
    found: &mut Counterexample,
    keeper: &mut Keeper,
) -> Result<()> {
    let Some(source) = found.source() else {
        return Ok(());
    };
    let is_about_time = found.finding.verdict == Verdict::Tle;
    let resource = if is_about_time { TIME } else { MEMORY };
    // Halvings, and then smaller steps near the limit, where a steep cost first shows.
    let halvings = (1..=12).rev().map(|times| 0.5_f64.powi(times));
    let shares: Vec<f64> = halvings.chain([0.65, 0.8]).collect();
    let Some(curve) = measure(examiner, inputs, source, &shares, resource, keeper)? else {
        return Ok(());
    };
    let limit = examiner.limits.cpu.as_secs_f64();
    if is_about_time
        && curve
            .slope()
            .is_some_and(|slope| slope.cost_at(curve.full_n) > limit)
    {
        found.finding.drop_busy_remark();
    }
    found.finding.add_detail(&curve.describe_failure());
    Ok(())
}

/// The growth of the time towards a largest input that passed, if it is more than n log n.
pub fn of_a_pass(
    examiner: &Examiner,
    inputs: &Inputs,
    slowest: &Measured<Duration>,
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    const SHARES: [f64; 3] = [0.001, 0.25, 0.5];
    if slowest.value < WORTH_MEASURING {
        return Ok(None);
    }
    let Some(mut curve) = measure(examiner, inputs, &slowest.on, &SHARES, TIME, keeper)? else {
        return Ok(None);
    };
    curve.points.push(Point {
        n: curve.full_n,
        bytes: curve.full_bytes,
        cost: slowest.value.as_secs_f64(),
    });
    Ok(curve.describe_pass())
}

/// Runs a source's shape at these rising shares of its size, until one is over a limit. Gives None
/// if the source is no shape.
fn measure(
    examiner: &Examiner,
    inputs: &Inputs,
    source: &Source,
    shares: &[f64],
    resource: Resource,
    keeper: &mut Keeper,
) -> Result<Option<Curve>> {
    let Some(file) = &inputs.description else {
        return Ok(None);
    };
    let &Source::Description {
        seed,
        size: LARGEST_SIZE,
    } = source
    else {
        return Ok(None);
    };
    let Ok(full) = file.description.largest(seed, 1.0) else {
        return Ok(None);
    };
    let mut curve = Curve {
        resource,
        ..Curve::of_times(Vec::new(), full.magnitude, full.text.len() as f64)
    };
    for &share in shares {
        let Ok(built) = file.description.largest(seed, share) else {
            continue;
        };
        let n = built.magnitude;
        let is_new = curve.points.last().is_none_or(|last| n > last.n);
        if !is_new || n >= curve.full_n {
            continue;
        }
        let input = Input::write(&built.text, keeper)?;
        if !matches!(inputs.validate(&input.path, keeper)?, Legality::Legal) {
            continue;
        }
        let finding = examiner.judge(&input.path, None, keeper)?;
        if matches!(finding.verdict, Verdict::Tle | Verdict::Mle) {
            curve.failed_at = Some(n);
            break;
        }
        curve.points.push(Point {
            n,
            bytes: built.text.len() as f64,
            cost: (resource.cost)(&finding),
        });
    }
    Ok(Some(curve))
}

impl Curve {
    /// The times of some runs, towards a largest input with this n and so many bytes.
    pub fn of_times(points: Vec<Point>, full_n: f64, full_bytes: f64) -> Curve {
        Curve {
            resource: TIME,
            points,
            full_n,
            full_bytes,
            failed_at: None,
        }
    }

    /// The slope over the last three points that stand out from the start-up, or the last two.
    fn slope(&self) -> Option<Slope> {
        let start_up = self
            .points
            .iter()
            .map(|point| point.cost)
            .reduce(f64::min)?;
        let mut telling = Vec::new();
        for &point in &self.points {
            let cost = point.cost - start_up;
            if cost > self.resource.noise {
                telling.push(Point { cost, ..point });
            }
        }
        match telling[telling.len().saturating_sub(3)..] {
            [low, .., high] => Some(Slope {
                start_up,
                low,
                high,
            }),
            _ => None,
        }
    }

    pub fn describe_failure(&self) -> String {
        let failed_at = self.failed_at.unwrap_or(self.full_n);
        let Some(last) = self.points.last() else {
            return format!("it does not even pass at n = {failed_at}");
        };
        let bracket = format!("it passes at n = {}, and not at n = {failed_at}", last.n);
        let Some(slope) = self.slope() else {
            return bracket;
        };
        let Some(name) = slope.name() else {
            return format!("steeper than n⁴: {bracket}");
        };
        let cost = slope.cost_at(self.full_n);
        let places = if cost < 10.0 { 1 } else { 0 };
        format!(
            "about {name}: {cost:.places$} {} at the limit",
            self.resource.unit
        )
    }

    pub fn describe_pass(&self) -> Option<String> {
        let slope = self.slope()?;
        // An n by n grid takes n² steps just to be read, and that is no growth to speak of.
        if slope.power() < ABOVE_N_LOG_N || slope.power() < slope.power_of_input() + ABOVE_THE_INPUT
        {
            return None;
        }
        Some(match slope.name() {
            Some(name) => format!("about {name}"),
            None => "steeper than n⁴".to_owned(),
        })
    }
}

impl Slope {
    fn power(&self) -> f64 {
        (self.high.cost / self.low.cost).ln() / (self.high.n / self.low.n).ln()
    }

    /// The power of n by which the input itself grows.
    fn power_of_input(&self) -> f64 {
        (self.high.bytes / self.low.bytes).ln() / (self.high.n / self.low.n).ln()
    }

    fn whole_power(&self) -> f64 {
        self.power().round().max(1.0)
    }

    fn name(&self) -> Option<&'static str> {
        POWERS.get(self.whole_power() as usize - 1).copied()
    }

    fn cost_at(&self, n: f64) -> f64 {
        self.start_up + self.high.cost * (n / self.high.n).powf(self.whole_power())
    }
}
