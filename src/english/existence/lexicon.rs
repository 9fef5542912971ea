//! The closed classes of words that the measure knows. All are in lower case.

/// Whether a list that spaces separate has the word.
pub fn has(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| entry == word)
}

/// Stop words that can be the point of an answer.
pub const TELLING: &str =
    "before after above below up down over under more most few all both same against off out";

pub const NEGATORS: &str = "not no never neither nor without non none";

/// They start a new clause, which an earlier "not" does not reach.
pub const TURNS: &str =
    "but however although though because until till since except besides than only just yet
    while whereas which who so instead rather and";

/// A "not" reaches past them.
pub const TRANSPARENT: &str = "actually really currently located situated called named known considered think
    believe true case fact";

/// They soften or frame an answer without changing it.
pub const HEDGES: &str = "about around approximately approx roughly nearly almost circa c ca some estimated
    typically usually generally mainly mostly primarily probably";

/// An answer that leaves them out is still the same answer.
pub const TITLES: &str =
    "mr mrs ms dr sir dame lord lady president king queen prince princess emperor pope saint
    st general gen captain colonel admiral senator governor professor prof judge justice chief minister prime
    reverend rev jr sr obe inc ltd corp corporation company co fc";

/// They say what kind of thing a name is of, and name nothing by themselves.
pub const KINDS: &str = "river lake mount mountain mountains island islands sea ocean bay valley desert park city
    county state province region area street stadium castle palace battle war treaty act gospel book party club
    team band award language period era dynasty empire";

/// A name is another without them: "South Africa".
pub const QUARTERS: &str = "new north south east west northern southern eastern western central";

/// A full stop after them ends no sentence.
pub const SHORTENED: &str =
    "mr mrs ms dr st mt ft gen prof rev jr sr inc ltd corp co vs v no c ca approx jan feb
    mar apr jun jul aug sep sept oct nov dec";

/// Other spellings and short forms, each after the usual one.
pub const VARIANTS: &str = "saint/st mount/mt fort/ft doctor/dr junior/jr senior/sr versus/vs bc/bce ad/ce
    television/tv usa/america uk/britain william/bill/billy/will robert/bob/bobby/rob richard/dick/rick/ricky
    james/jim/jimmy john/jack/johnny joseph/joe/joey michael/mike thomas/tom/tommy charles/charlie/chuck
    edward/ed/eddie/ted anthony/tony andrew/andy david/dave daniel/dan/danny stephen/steve/steven samuel/sam
    benjamin/ben nicholas/nick elizabeth/liz/beth/betty margaret/maggie/peggy katherine/kate/katie/kathy
    henry/harry/hank lawrence/larry ronald/ron donald/don kenneth/ken/kenny timothy/tim abraham/abe";

/// The words on one side of a slash are alike, and deny those on the other.
pub const OPPOSITES: &str =
    "increase,rise,rose,grow,grew,raise/decrease,fall,fell,decline,reduce,drop more/less,fewer
    higher,high/lower,low larger,large,bigger,big/smaller,small longer,long/shorter,short before/after
    above,over/below,under up/down early/late north,northern/south,southern east,eastern/west,western
    left/right inside,inner,internal/outside,outer,external positive/negative male/female hot,warm/cold,cool
    fast,faster/slow,slower win,won/lose,lost open/closed maximum/minimum import/export good,better/bad,worse
    strong,stronger/weak,weaker older,old/younger,young top,upper/bottom,lower first/last majority/minority
    true/false alive/dead accept,approve/reject support/oppose success/failure bc,bce/ad,ce";

pub const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// From zero to twenty, then the tens.
pub const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";

pub const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth
    fortieth fiftieth sixtieth seventieth eightieth ninetieth";

pub const ROMAN: &str = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx";

pub const SCALES: [(&str, f64); 8] = [
    ("dozen", 12.0),
    ("hundred", 1e2),
    ("thousand", 1e3),
    ("lakh", 1e5),
    ("million", 1e6),
    ("crore", 1e7),
    ("billion bn", 1e9),
    ("trillion", 1e12),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Length,
    Mass,
    Volume,
    Time,
    Share,
}

/// The singular names of a unit, what it measures, and its size.
pub const UNITS: [(&str, Dimension, f64); 24] = [
    ("nm nanometer nanometre", Dimension::Length, 1e-9),
    ("mm millimeter millimetre", Dimension::Length, 1e-3),
    ("cm centimeter centimetre", Dimension::Length, 1e-2),
    ("m meter metre", Dimension::Length, 1.0),
    ("km kilometer kilometre", Dimension::Length, 1e3),
    ("inch", Dimension::Length, 0.0254),
    ("ft foot feet", Dimension::Length, 0.3048),
    ("yd yard", Dimension::Length, 0.9144),
    ("mi mile", Dimension::Length, 1609.344),
    ("mg milligram", Dimension::Mass, 1e-3),
    ("g gram", Dimension::Mass, 1.0),
    ("kg kilogram kilo", Dimension::Mass, 1e3),
    ("oz ounce", Dimension::Mass, 28.3495),
    ("lb lbs pound", Dimension::Mass, 453.592),
    ("ml milliliter millilitre", Dimension::Volume, 1e-3),
    ("l liter litre", Dimension::Volume, 1.0),
    ("sec second", Dimension::Time, 1.0),
    ("min minute", Dimension::Time, 60.0),
    ("h hr hrs hour", Dimension::Time, 3600.0),
    ("day", Dimension::Time, 86_400.0),
    ("week", Dimension::Time, 604_800.0),
    ("month", Dimension::Time, 2_629_800.0),
    ("yr yrs year", Dimension::Time, 31_557_600.0),
    ("% percent", Dimension::Share, 1.0),
];
