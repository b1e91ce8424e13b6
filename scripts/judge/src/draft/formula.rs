//! Arithmetic in a bound, such as `n*(n-1)/2`, over the page's terms or over a draft's fields.

pub type Int = i128;

/// No bound is larger, which leaves room for the small sums that are made of bounds.
const LARGEST: Int = Int::pow(10, 36);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Formula<T> {
    Number(Int),
    /// Digits that may be a power whose exponent was copied as ordinary text: `109` for 10⁹.
    LostPower(LostPower),
    Variable(T),
    Operation(Box<Formula<T>>, Operator, Box<Formula<T>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LostPower {
    pub base: Int,
    pub exponent: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

impl LostPower {
    /// The power that these digits may have been, if it is one that pages use.
    pub fn of(digits: &str) -> Option<LostPower> {
        let (base, exponent) = match digits.strip_prefix("10") {
            Some(exponent) => (10, exponent),
            None => (2, digits.strip_prefix('2')?),
        };
        if exponent.starts_with('0') {
            return None;
        }
        let exponent = exponent.parse().ok()?;
        let is_usual = match base {
            10 => (2..=18).contains(&exponent),
            _ => matches!(exponent, 10 | 15..=20 | 24 | 27..=32 | 53 | 60..=64),
        };
        is_usual.then_some(LostPower { base, exponent })
    }

    pub fn value(self) -> Int {
        self.base.pow(self.exponent)
    }
}

impl Operator {
    /// The result, unless it is undefined or too large for a bound.
    pub fn apply(self, left: Int, right: Int) -> Option<Int> {
        let result = match self {
            Operator::Add => left.checked_add(right)?,
            Operator::Subtract => left.checked_sub(right)?,
            Operator::Multiply => left.checked_mul(right)?,
            Operator::Divide => left.checked_div_euclid(right)?,
            Operator::Power => left.checked_pow(u32::try_from(right).ok()?)?,
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
        };
        (-LARGEST..=LARGEST).contains(&result).then_some(result)
    }

    /// An operator of a higher rank binds more tightly.
    fn rank(self) -> u8 {
        match self {
            Operator::Add | Operator::Subtract => 1,
            Operator::Multiply | Operator::Divide => 2,
            Operator::Power => 3,
            Operator::Min | Operator::Max => 4,
        }
    }
}

impl<T: Clone> Formula<T> {
    /// Joins two formulas, and works out the result if both are numbers.
    pub fn join(self, operator: Operator, right: Formula<T>) -> Formula<T> {
        if let (Formula::Number(left), Formula::Number(right)) = (&self, &right)
            && let Some(result) = operator.apply(*left, *right)
        {
            return Formula::Number(result);
        }
        Formula::Operation(Box::new(self), operator, Box::new(right))
    }

    pub fn number(&self) -> Option<Int> {
        match self {
            Formula::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Its value where its variables have these values. A lost power has none.
    pub fn value(&self, of: &impl Fn(&T) -> Option<Int>) -> Option<Int> {
        match self {
            Formula::Number(number) => Some(*number),
            Formula::LostPower(_) => None,
            Formula::Variable(variable) => of(variable),
            Formula::Operation(left, operator, right) => {
                operator.apply(left.value(of)?, right.value(of)?)
            }
        }
    }

    /// Takes `n-1` apart into `n` and -1.
    pub fn without_offset(&self) -> (&Formula<T>, Int) {
        let Formula::Operation(left, operator, right) = self else {
            return (self, 0);
        };
        match (operator, right.number()) {
            (Operator::Add, Some(offset)) => (left, offset),
            (Operator::Subtract, Some(offset)) => (left, -offset),
            _ => (self, 0),
        }
    }

    pub fn plus(&self, amount: Int) -> Formula<T> {
        let (base, offset) = self.without_offset();
        let base = base.clone();
        match offset.saturating_add(amount).clamp(-LARGEST, LARGEST) {
            0 => base,
            offset @ 1.. => base.join(Operator::Add, Formula::Number(offset)),
            offset => base.join(Operator::Subtract, Formula::Number(-offset)),
        }
    }

    /// The formula itself and all that it is made of, from left to right.
    pub fn parts(&self) -> Vec<&Formula<T>> {
        let mut parts = vec![self];
        if let Formula::Operation(left, _, right) = self {
            parts.extend(left.parts());
            parts.extend(right.parts());
        }
        parts
    }

    pub fn variables(&self) -> Vec<&T> {
        let mut variables = Vec::new();
        for part in self.parts() {
            if let Formula::Variable(variable) = part {
                variables.push(variable);
            }
        }
        variables
    }

    pub fn lost_power(&self) -> Option<LostPower> {
        self.parts().into_iter().find_map(|part| match part {
            Formula::LostPower(power) => Some(*power),
            _ => None,
        })
    }

    /// Puts a formula in the place of each variable, unless one of them has none.
    pub fn replace<U: Clone>(&self, by: &impl Fn(&T) -> Option<Formula<U>>) -> Option<Formula<U>> {
        Some(match self {
            Formula::Number(number) => Formula::Number(*number),
            Formula::LostPower(power) => Formula::LostPower(*power),
            Formula::Variable(variable) => by(variable)?,
            Formula::Operation(left, operator, right) => {
                left.replace(by)?.join(*operator, right.replace(by)?)
            }
        })
    }

    /// The formula in the language of descriptions, with no space outside parentheses.
    pub fn show(&self, name: &impl Fn(&T) -> String) -> String {
        let (left, operator, right) = match self {
            Formula::Number(number) => return show_number(*number),
            Formula::LostPower(power) => return show_number(power.value()),
            Formula::Variable(variable) => return name(variable),
            Formula::Operation(left, operator, right) => (left, *operator, right),
        };
        let sign = match operator {
            Operator::Min => return format!("min({})", self.show_list(operator, name)),
            Operator::Max => return format!("max({})", self.show_list(operator, name)),
            Operator::Subtract if left.number() == Some(0) => {
                return format!("-{}", right.show_above(operator.rank(), name));
            }
            Operator::Add => '+',
            Operator::Subtract => '-',
            Operator::Multiply => '*',
            Operator::Divide => '/',
            Operator::Power => '^',
        };
        let left = match operator {
            Operator::Power => left.show_above(operator.rank(), name),
            _ => left.show_above(operator.rank() - 1, name),
        };
        format!("{left}{sign}{}", right.show_above(operator.rank(), name))
    }

    /// The operands of a run of one operator, with commas between them.
    fn show_list(&self, operator: Operator, name: &impl Fn(&T) -> String) -> String {
        match self {
            Formula::Operation(left, own, right) if *own == operator => {
                format!("{}, {}", left.show_list(operator, name), right.show(name))
            }
            _ => self.show(name),
        }
    }

    /// The formula in parentheses, unless it binds more tightly than `rank`.
    fn show_above(&self, rank: u8, name: &impl Fn(&T) -> String) -> String {
        let text = self.show(name);
        let is_loose = match self {
            Formula::Operation(_, operator, _) => operator.rank() <= rank,
            _ => text.contains(['-', '^']),
        };
        if is_loose { format!("({text})") } else { text }
    }
}

/// A number as a person would write it: `1000`, `100_000`, `2e9`, `2^31-1`.
pub fn show_number(number: Int) -> String {
    let sign = if number < 0 { "-" } else { "" };
    let size = number.unsigned_abs();
    let digits = size.to_string();
    if size < 10_000 {
        return number.to_string();
    }
    if size >= 1_000_000 {
        if digits.trim_end_matches('0').len() == 1 {
            return format!("{sign}{}e{}", &digits[..1], digits.len() - 1);
        }
        if size.is_power_of_two() {
            return format!("{sign}2^{}", size.ilog2());
        }
        if number > 0 && (size + 1).is_power_of_two() {
            return format!("2^{}-1", size.ilog2() + 1);
        }
    }
    let mut grouped = sign.to_owned();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push('_');
        }
        grouped.push(digit);
    }
    grouped
}
