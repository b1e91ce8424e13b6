//! Samples as blocks of text, each under a heading that says input or output.

use super::{Import, Parsed, bare, sample};

/// How one site lays them out.
pub struct Layout {
    /// What stands before 입력 or 출력 in a heading, and what between that and the number.
    pub prefix: &'static str,
    pub infix: &'static str,
    /// Whether a line is what follows the samples.
    pub ends: fn(&str) -> bool,
}

#[derive(PartialEq)]
pub enum Side {
    Input,
    Output,
}

impl Layout {
    /// With the sample's number, which may be empty.
    pub fn heading(&self, line: &str) -> Option<(Side, String)> {
        let bared = bare(line);
        let rest = bared.strip_suffix("복사").unwrap_or(&bared);
        let rest = rest.strip_prefix(self.prefix.trim_end())?;
        let (side, number) = match rest.strip_prefix("입력") {
            Some(number) => (Side::Input, number),
            None => (Side::Output, rest.strip_prefix("출력")?),
        };
        // In `입력: 5` the number is a value.
        let is_value = line
            .split_once(':')
            .is_some_and(|(_, value)| value.contains(char::is_numeric));
        (number.bytes().all(|byte| byte.is_ascii_digit()) && !is_value)
            .then(|| (side, number.to_owned()))
    }

    fn name(&self, side: &str, number: &str) -> String {
        match number {
            "" => format!("{}{side}", self.prefix),
            _ => format!("{}{side}{}{number}", self.prefix, self.infix),
        }
    }

    /// Adds the samples from line `first` on.
    pub fn read(&self, lines: &[&str], first: usize, import: &mut Import) -> Parsed<()> {
        let mut waiting: Option<(usize, String, String)> = None;
        for (line, heading) in (1..).zip(lines).skip(first) {
            let Some((side, number)) = self.heading(heading) else {
                continue;
            };
            let body = self.body(&lines[line..]);
            match (side, waiting.take()) {
                (Side::Input, None) => waiting = Some((line, number, body)),
                (Side::Output, Some((_, expected, input))) if number == expected => {
                    add(&input, &body, &self.name("출력", &number), import)
                }
                (_, Some((_, expected, _))) => {
                    return Err(format!(
                        "line {line}: expected {}",
                        self.name("출력", &expected)
                    ));
                }
                (_, None) => {
                    let input = self.name("입력", &number);
                    return Err(format!("line {line}: expected {input} before this"));
                }
            }
        }
        waiting.map_or(Ok(()), |(line, number, _)| {
            Err(format!(
                "line {line}: no {} follows this input",
                self.name("출력", &number)
            ))
        })
    }

    /// The lines up to the next heading, without the blank ones around them.
    pub fn body(&self, lines: &[&str]) -> String {
        let is_inside = |line: &&str| self.heading(line).is_none() && !(self.ends)(line);
        let is_filler = |line: &&str| line.trim().is_empty() || bare(line) == "복사";
        let mut lines: Vec<&str> = lines
            .iter()
            .copied()
            .take_while(is_inside)
            .skip_while(is_filler)
            .collect();
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        lines.join("\n")
    }
}

/// In copied text, nothing parts an output from the words that explain it.
pub fn add(input: &str, output: &str, heading: &str, import: &mut Import) {
    if output.ends_with("다.") {
        let advice = "if that only explains the sample, remove it from the answer file";
        import
            .remarks
            .push(format!("{heading} ends in a sentence; {advice}"));
    }
    import.samples.push(sample(input, output));
}
