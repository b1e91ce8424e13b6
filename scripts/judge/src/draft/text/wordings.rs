//! The wordings that are understood.
//!
//! In a row, `|` separates wordings and `#` stands for a number or a formula. Wordings are in lower
//! case. The page's spaces and capitals do not matter, and the longest wording that fits is taken.

use crate::draft::statement::{Cue, Head, Quality, Step};

/// Other spellings of signs, replaced in this order before anything is read.
#[rustfmt::skip]
pub const SPELLINGS: &[(&str, &str)] = &[
    ("\\left", ""), ("\\right", ""), ("\\displaystyle", ""),
    ("\\leqslant", "≤"), ("\\leqq", "≤"), ("\\leq", "≤"), ("\\le", "≤"),
    ("<=", "≤"), ("≦", "≤"), ("⩽", "≤"), ("\\lt", "<"), ("＜", "<"),
    ("\\geqslant", "≥"), ("\\geq", "≥"), ("\\ge", "≥"),
    (">=", "≥"), ("≧", "≥"), ("\\gt", ">"), ("＞", ">"),
    ("\\neq", "≠"), ("\\ne", "≠"), ("!=", "≠"),
    ("\\ldots", "…"), ("\\cdots", "…"), ("\\dots", "…"), ("...", "…"), (". . .", "…"), ("⋯", "…"),
    ("\\sum_{i=1}^{N}", "sum of "), ("\\sum_{i=1}^{n}", "sum of "), ("\\sum ", "sum of "),
    ("\\times", "×"), ("\\cdot", "×"), ("·", "×"), ("⋅", "×"),
    ("\\lvert", "|"), ("\\rvert", "|"), ("\\vert", "|"), ("\\min", "min"), ("\\max", "max"),
    ("\\(", ""), ("\\)", ""), ("$", ""), ("{,}", ","),
    ("{\\,}", " "), ("\\,", " "), ("\\;", " "), ("\\ ", " "),
    ("---", ";"), ("—", ";"), (" – the ", "; the "), ("−", "-"), ("–", "-"),
    ("∼", "~"), ("～", "~"), ("\\sim", "~"),
    ("“", "\""), ("”", "\""), ("‘", "'"), ("’", "'"), ("`", ""),
    ("<sup>", "^"), ("</sup>", ""),
];

/// Numbers as words. They count lines and things, and bound nothing.
#[rustfmt::skip]
pub const NUMERALS: &[(&str, i128)] = &[
    ("한|one|a single", 1), ("두|two", 2), ("세|three", 3), ("네|four", 4), ("다섯|five", 5),
    ("여섯|six", 6), ("일곱|seven", 7), ("여덟|eight", 8), ("아홉|nine", 9), ("열|ten", 10),
];

/// What multiplies the digits before it: `10만`.
pub const MAGNITUDES: &[(&str, i128)] = &[
    ("백", 100),
    ("천", 1000),
    ("만", 10_000),
    ("억", 100_000_000),
    ("조", 1_000_000_000_000),
];

/// What may follow a number without changing it.
pub const UNITS: &str = "개|명|원|초|분|칸|장|번|마리|kg|cm|km";
/// What follows a number that is a length.
pub const LENGTH_UNITS: &str = "글자|자리|characters|letters|characters long";

/// What follows the sides of a grid, as in `n × m`.
pub const GRIDS: &str = "배열|크기|행렬";

/// Words before a term that change nothing.
pub const DETERMINERS: &str = "각|각각의|모든|이|주어지는|주어진|입력되는|입력으로 주어지는|입력으로 주어진\
    |the|each|all|all the|every|these|each of the";

/// Words before a name that say what it is.
pub const TITLES: &str = "배열|문자열|정수|수열|리스트|행렬|string";

/// Terms that have no name.
pub const NOUNS: &[(&str, Head)] = &[
    (
        "수|수들|두 수|세 수|정수|자연수|숫자|값|원소|number|numbers|integer|integers|values",
        Head::Items,
    ),
    ("문자열|단어|string|strings|word|words", Head::Texts),
    ("모든 문자열|모든 단어", Head::AllTexts),
];

/// Steps that are written before their term.
pub const STEPS_BEFORE: &[(&str, Step)] = &[
    ("the length of|length of", Step::Length),
    ("the sum of|sum of", Step::Sum),
];

/// Steps that are written after their term, each perhaps after 의, 각 or 모든.
#[rustfmt::skip]
pub const STEPS_AFTER: &[(&str, Option<Step>)] = &[
    ("길이|자릿수|원소 개수|원소의 개수|원소의 수|행의 개수|행 길이|행의 길이|세로 길이|세로(행) 길이", Some(Step::Length)),
    ("에 들어있는 숫자의 개수|에 들어있는 원소의 개수", Some(Step::Length)),
    ("행의 크기|행(row)의 크기|행 개수", Some(Step::Length)),
    ("열의 개수|열의 크기|열(column)의 크기|열 개수|가로 길이|가로(열) 길이", Some(Step::Width)),
    ("행과 열의 길이|행과 열의 크기|행과 열의 개수|가로와 세로의 길이", Some(Step::Sides)),
    ("크기", Some(Step::Size)),
    ("원소|원소들|요소|행|각 행|모든 행|열|문자열|문자열들|모든 수|모든 값", Some(Step::Item)),
    ("에 들어있는 값|에 들어있는 수|에 들어있는 원소|에 담긴 수|를 이루는 수|를 이루고 있는 수", Some(Step::Item)),
    ("절댓값|절대값", Some(Step::Absolute)),
    ("합|총합", Some(Step::Sum)),
    ("배열|값|범위", None),
];

/// What ends a subject.
pub const TOPICS: &str = "은|는|이|가|도|에는|에|:|is|are|will be|will";

/// What joins the members of a list of names or values.
pub const AND: &str = ",|와|과|및|그리고|, 그리고|and|, and";

/// What a piece of a predicate says of the subject.
pub enum Facet {
    Bound(Comparison),
    Between,
    /// From the least to the greatest value of a type.
    Within(i128, i128),
    /// The bounds that follow are about this step from the subject.
    Measure(Step),
    /// The bounds that follow are about the subject itself again.
    EndOfMeasure,
    NotNegative,
    Has(Quality),
    Letters(&'static str),
    /// The predicate is about the subject's items or letters.
    MadeOf,
    Or,
    /// A word for a kind of value, which can end a phrase before a name.
    Noun,
    Filler,
}

/// How the subject compares with an amount.
#[derive(Clone, Copy)]
pub enum Comparison {
    AtLeast,
    AtMost,
    Above,
    Below,
    Equal,
    Unequal,
}

const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const DIGITS: &str = "0123456789";
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// A predicate is understood if it consists of these alone, and of values such as `"left"`.
#[rustfmt::skip]
pub const FACETS: &[(&str, Facet)] = &[
    ("# 이상|최소 #|#보다 크거나 같|#보다 같거나 크|#보다 작지 않|at least #", Facet::Bound(Comparison::AtLeast)),
    ("# 이하|# 이내|최대 #|#보다 작거나 같|#보다 같거나 작|#보다 크지 않|#보다는 작거나 같", Facet::Bound(Comparison::AtMost)),
    ("#을 넘지 않|#를 넘지 않|#을 넘지는 않|#을 초과하지 않|#를 초과하지 않|#을 넘어가지 않", Facet::Bound(Comparison::AtMost)),
    ("at most #|no more than #|not exceed #|not exceeding #|up to #|less than or equal to #", Facet::Bound(Comparison::AtMost)),
    ("no longer than #|not greater than #|no greater than #|not more than #", Facet::Bound(Comparison::AtMost)),
    ("# 초과|#보다 크|#보다 큰|#보다 큽니다|greater than #", Facet::Bound(Comparison::Above)),
    ("# 미만|#보다 작|less than #|smaller than #", Facet::Bound(Comparison::Below)),
    ("# ~ #|# ~ # 사이|#부터 #까지|#에서 #까지|#에서 # 사이|#부터 # 사이", Facet::Between),
    ("between # and #|from # to #|in the range # to #", Facet::Between),
    ("#와 같|#과 같|#와 동일|#과 동일", Facet::Bound(Comparison::Equal)),
    ("#이 아닙니다|#가 아닙니다|#이 아니다|#이 아닌|#와 다릅니다|#과 다릅니다", Facet::Bound(Comparison::Unequal)),
    ("길이|길이가|길이는|length|of length|a length of|whose length is", Facet::Measure(Step::Length)),
    ("절댓값이|절대값이|절댓값은|absolute value", Facet::Measure(Step::Absolute)),
    ("인", Facet::EndOfMeasure),
    ("int 범위|int형 범위", Facet::Within(i32::MIN as i128, i32::MAX as i128)),
    ("음이 아닌|음수가 아닌|non-negative|nonnegative|자연수 또는 0|0 또는 자연수", Facet::NotNegative),
    ("자연수|양의|양수|positive|natural", Facet::Has(Quality::Positive)),
    ("홀수|odd", Facet::Has(Quality::Odd)),
    ("짝수|even", Facet::Has(Quality::Even)),
    ("서로 다릅니다|서로 다르|서로 다른|모두 다릅니다|모두 다르|distinct|pairwise distinct", Facet::Has(Quality::Distinct)),
    ("같지 않|중복되지 않|중복이 없|중복 없이|유일합니다|한 번씩 등장합니다|different|unique", Facet::Has(Quality::Distinct)),
    ("중복된 원소는 없|중복된 원소가 없|중복되는 원소는 없|중복되는 원소가 없|중복된 값이 없", Facet::Has(Quality::Distinct)),
    ("중복된 원소를 갖지 않|중복된 원소를 가지지 않|중복되는 원소가 존재하지 않|중복된 원소가 존재하지 않", Facet::Has(Quality::Distinct)),
    ("중복된 값이 들어가지 않|중복된 숫자가 들어있지 않|중복된 숫자가 없|중복된 숫자는 없|중복된 수는 없", Facet::Has(Quality::Distinct)),
    ("오름차순으로|비내림차순으로|오름차순 정렬", Facet::Has(Quality::Ascending)),
    ("내림차순으로|비오름차순으로", Facet::Has(Quality::Descending)),
    ("같|동일|직사각형 모양|직사각형", Facet::Has(Quality::Alike)),
    ("소문자|lowercase|lower-case|lower case|lowercase english|lowercase latin", Facet::Letters(LOWER)),
    ("대문자|uppercase|upper-case|upper case|capital|uppercase english|uppercase latin", Facet::Letters(UPPER)),
    ("알파벳|영문|영문자|영어|영|대소문자|대/소문자|대,소문자|english", Facet::Letters(ALPHABET)),
    ("소문자 알파벳|소문자 영어|소문자 영문", Facet::Letters(LOWER)),
    ("대문자 알파벳|대문자 영어|대문자 영문", Facet::Letters(UPPER)),
    ("숫자|아라비아 숫자|0~9까지 숫자|0부터 9까지의 숫자|0부터 9까지 숫자|0부터 9까지의 정수 문자|digits", Facet::Letters(DIGITS)),
    ("공백|공백 문자|띄어쓰기|spaces", Facet::Letters(" ")),
    ("이루어져|이루어진|이루어집니다|이뤄진|이뤄져|구성되어|구성된|구성됩니다|구성되|구성된다|담은|담겨", Facet::MadeOf),
    ("consists of|consist of|consisting of|composed of|contains only|contain only", Facet::MadeOf),
    (",|와|과|및|그리고|and", Facet::Filler),
    ("또는|혹은|이나|나|이거나|or", Facet::Or),
    ("정수|정수형|수|값|문자열|스트링|문자|단어|배열|리스트|1차원|2차원|이차원", Facet::Noun),
    ("integer|integers|number|numbers|string|letters|characters|word", Facet::Noun),
    ("입니다|이다|습니다|합니다|하다|다|있|이며|이고|으며|며|고|하며|하고|이면서|.|(|)|;", Facet::Filler),
    ("의|은|는|을|를|이|가|로|으로|로만|으로만|만|들|이는|단|또한", Facet::Filler),
    ("모두|전부|각각|항상|둘 다|반드시|임의의|중 하나|둘 중 하나|하나의|모든|범위|상태", Facet::Filler),
    ("가집니다|가진다|갖는다|만족|만족한다|주어집니다|주어진다|임이 보장된다|존재합니다|정렬되어|정렬된|된", Facet::Filler),
    ("형태|형식|꼴|구조|과 같은|와 같은", Facet::Filler),
    ("a|an|be|is|both|either|only|inclusive|always|does|of|with|where|such that", Facet::Filler),
];

/// What may follow a chain of comparisons. Anything else may belong to its last member.
pub const AFTER_CHAIN: &str = ",|.|)|(|;|:|입니다|이다|이며|이고|이 주어|가 주어|을 만족|를 만족\
    |and|where|which|the|specifying|denoting|indicating|representing|separated";

/// What ends a clause in the middle of a sentence.
pub const CLAUSE_ENDS: &str = "이며|이고|으며|하며|내며|되며|있고|배열로,|;";
/// What ends a clause that announces a line.
pub const ANNOUNCEMENT_ENDS: &str = "주어지고|주어지며|주어지는데";

// The lists below are searched for anywhere in a clause, and their spaces do matter.

/// From such a word on, a sentence holds only for some inputs, and gives no bound.
pub const CONDITIONS: &str = "경우|때|라면|이면 |다면|으면|배점|제외|인 모든|예를 들어|예)|%\
    |if|when|unless|except|otherwise|example|subtask|points";

/// A clause with one of these may restrict the input.
pub const RESTRICTIONS: &str = "<|>|≤|≥|≠|~|이상|이하|미만|초과|보다|넘지|넘는|최대|최소|적어도|이내\
    |항상|반드시|보장|없|않|다른|다르|다릅|중복|정렬|차순|순으로|증가|감소|로만|경우만|만 주어|하나만|중 하나|유일\
    |트리|연결|순열|배수|소수|실수|홀수|짝수|또는|혹은|이진|진수|정확히\
    |distinct|different|unique|sorted|order|increasing|decreasing|guaranteed|always|no|not|never\
    |most|least|between|only|exactly|tree|connected|permutation|real|decimal|prime|even|odd\
    |either|than|assume|exceed";

/// A clause with one of these, and no restriction, only says what a value means.
pub const MEANINGS: &str = "의미|나타냅|나타낸|나타내며|뜻|i번|i 번|1번째|i+1번|i + 1번|들어있는 배열|담긴 배열\
    |구분합니다|구분한다|구별합니다|구분되어|취급합니다|간주합니다|라 할 때|다음과 같|아래와 같|표준 입력\
    |denotes|denoting|represents|representing|means|describes|describing|indicates|indicating\
    |the number of|as follows|consists of:|줄로 구성|줄로 이루어|결과는";

/// A clause with one of these is about the answer or is advice, unless it says what is given.
pub const ASIDES: &str = "return|리턴|반환|출력|고려하지 않|신경 쓰지 않|오버플로|중복될 수 있|중복된 원소가 있을 수|중복해서 들어있을 수\
    |추가 제한|output|print";
pub const GIVEN: &str = "주어집|주어진다|주어지지|입력|보장|guaranteed|이하|넘지|≤";

/// A clause with one of these may announce a line of stdin.
pub const ANNOUNCING: &str = "주어진다|주어집니다|주어지고|주어지며|주어지는데|입력된다|입력됩니다|들어온다|입력받\
    |contains|contain|containing|consists|consist|given|follow|follows|line|lines";

/// In an announcement these only say what a value means, though they look like restrictions.
pub const DESCRIPTIVE: &str =
    "최대|최소|연결하는|only line|only one|exactly one line|between them|order they";

/// What a piece of an announcement says.
pub enum Mark {
    Lines,
    UpToLine,
    FromLine,
    Amount,
    Is(Cue),
    /// A name that is only a running index, or words that look like another mark.
    Nothing,
}

#[rustfmt::skip]
pub const MARKS: &[(&str, Mark)] = &[
    ("#개의 줄|#개 줄|# 줄에|# 줄 동안|#개의 행|#개의 각 줄|#개의 라인|# lines|# rows|# following lines", Mark::Lines),
    ("#번째 줄까지|#째 줄까지|#줄까지|#번 줄까지", Mark::UpToLine),
    ("줄부터|줄 부터|following lines|next lines", Mark::FromLine),
    ("#개|#명|#가지|# integers|# numbers|# space-separated|# space separated|# positive integers", Mark::Amount),
    ("# non-negative integers|# distinct integers|# characters|# 정수|# 자연수|# 양의 정수|# 수", Mark::Amount),
    ("첫째|첫 번째 줄|첫 줄|첫 행|1번째 줄|first line|only line|single line|begins with|starts with", Mark::Is(Cue::First)),
    ("둘째|셋째|넷째|다섯째|두 번째 줄|세 번째 줄|네 번째 줄|다섯 번째 줄|두 번째 행|2번째 줄|3번째 줄", Mark::Is(Cue::Placed)),
    ("다음 줄|마지막 줄|second line|third line|fourth line|next line|last line|following line", Mark::Is(Cue::Placed)),
    ("각 줄|각각의 줄|줄마다|한 줄에 하나|#번째 줄|each line|each of these|each of which|#-th line|#th line", Mark::Is(Cue::Each)),
    ("#-th of|each containing", Mark::Is(Cue::Each)),
    ("테스트|test case|test cases|testcases|tests|data sets|datasets", Mark::Is(Cue::Tests)),
    ("문자열|단어|문장|string|word", Mark::Is(Cue::Text)),
    ("격자|배열|지도|행렬|보드|게임판|미로|grid|matrix|map|board", Mark::Is(Cue::Grid)),
    ("#번|#축|#행|#열|#-th|#th|한 줄에|한 개의|한 칸", Mark::Nothing),
];

/// A sentence with one of these and two parameters says that those are equally long.
pub const SAME_LENGTH: &str = "길이가 같은|길이가 서로 같은|길이가 동일한";

/// A sentence with this, and then one of the next, may be followed by a legend.
pub const BEFORE_LEGEND: &str = "다음";
pub const AFTER_LEGEND: &str = "이루어|구성|중 하나";

/// What follows the names of a row's fields.
pub const ROW_FORMS: &str = "형태|형식|꼴|구조|이루어|입니다|라 할|의미";

/// A sentence of the story with one of these promises something about the input.
pub const PROMISES: &str = "보장된|보장됩|보장되|보장한|보장합|정렬되어 있|정렬되어있|정렬돼 있|정렬된 상태로 주어|순으로 주어\
    |주어지지 않|만 주어|경우는 없|서로 다르다.|모두 다르다|서로 다릅니다|모두 다릅니다|guaranteed|may assume|can assume";
/// So does one with one of these, unless it has one of the next.
pub const ALWAYS: &str = "항상|언제나|정렬된|always|sorted";
/// These mark the task, a rule of the game, an example or a tale.
pub const NO_PROMISES: &str = "구하여|구하시|구하는|출력|return|야 한|야만 한|야 합|증명|싶|때문에|예를 들어\
    |었다|았다|였다|했다|왔다|output|print|should|must|example";
