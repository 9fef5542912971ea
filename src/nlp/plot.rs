//! The data of a plot. Knows nothing of drawing.

const BINS: usize = 20;
/// More would only make the page larger.
const MOST_POINTS: usize = 1500;

#[derive(Clone, Debug)]
pub struct Plot {
    pub title: String,
    pub x: String,
    pub y: String,
    pub kind: PlotKind,
}

#[derive(Clone, Debug)]
pub enum PlotKind {
    Bars(Vec<(String, f64)>),
    Lines(Vec<(String, Vec<(f64, f64)>)>),
    /// Bins of one width, from `low` to `high`.
    Histogram {
        low: f64,
        high: f64,
        counts: Vec<u64>,
    },
    Scatter(Vec<(f64, f64)>),
}

impl Plot {
    fn new(title: &str, x: &str, y: &str, kind: PlotKind) -> Self {
        Self { title: title.into(), x: x.into(), y: y.into(), kind }
    }

    pub fn bars(title: &str, x: &str, y: &str, bars: Vec<(String, f64)>) -> Self {
        Self::new(title, x, y, PlotKind::Bars(bars))
    }

    pub fn lines(title: &str, x: &str, y: &str, series: Vec<(String, Vec<(f64, f64)>)>) -> Self {
        Self::new(title, x, y, PlotKind::Lines(series))
    }

    pub fn histogram(title: &str, x: &str, values: &[f64]) -> Self {
        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let low = finite().reduce(f64::min).unwrap_or(0.0);
        let high = finite().reduce(f64::max).filter(|&high| high > low).unwrap_or(low + 1.0);
        let mut counts = vec![0; BINS];
        for value in finite() {
            counts[(((value - low) / (high - low) * BINS as f64) as usize).min(BINS - 1)] += 1;
        }
        Self::new(title, x, "count", PlotKind::Histogram { low, high, counts })
    }

    /// Of many points it keeps every nth, and its title says so.
    pub fn scatter(title: &str, x: &str, y: &str, points: Vec<(f64, f64)>) -> Self {
        let step = points.len().div_ceil(MOST_POINTS).max(1);
        let title = if step == 1 { title.into() } else { format!("{title} (1 in {step} shown)") };
        Self::new(&title, x, y, PlotKind::Scatter(points.into_iter().step_by(step).collect()))
    }
}
