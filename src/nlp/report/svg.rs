//! Lays a plot out in the coordinates of its SVG picture. The template draws it.

use crate::nlp::{Plot, PlotKind};

/// The plotting area, in a picture of 440 by 280.
const LEFT: f64 = 62.0;
const RIGHT: f64 = 425.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 232.0;
const MOST_BAR_LABELS: usize = 12;

#[derive(Default)]
pub struct Figure {
    pub title: String,
    pub x: String,
    pub y: String,
    /// Each with its position.
    pub x_ticks: Vec<(f64, String)>,
    pub y_ticks: Vec<(f64, String)>,
    pub bars: Vec<Bar>,
    pub series: Vec<Series>,
    /// A path of dots.
    pub cloud: String,
}

pub struct Bar {
    pub path: String,
    pub tip: String,
}

pub struct Series {
    pub name: String,
    pub line: String,
    pub dots: String,
}

/// It runs between round numbers.
struct Axis {
    low: f64,
    step: f64,
    steps: usize,
    ends: (f64, f64),
}

impl Axis {
    fn over(values: impl Iterator<Item = f64> + Clone, ends: (f64, f64)) -> Option<Self> {
        let finite = values.filter(|value| value.is_finite());
        let (low, high) = (finite.clone().reduce(f64::min)?, finite.clone().reduce(f64::max)?);
        let rough = if high > low { (high - low) / 6.0 } else { 1.0 };
        let rough = if finite.clone().all(|value| value.fract() == 0.0) { rough.max(1.0) } else { rough };
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0].into_iter().map(|own| own * power).find(|&step| step >= rough)?;
        let low = (low / step + 1e-9).floor() * step;
        Some(Self { low, step, steps: (((high - low) / step - 1e-9).ceil() as usize).clamp(1, 10), ends })
    }

    fn at(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.step * self.steps as f64);
        round(self.ends.0 + share * (self.ends.1 - self.ends.0))
    }

    fn ticks(&self) -> Vec<(f64, String)> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        let values =
            (0..=self.steps).map(|index| ((self.low / self.step).round() + index as f64) * self.step);
        values.map(|value| (self.at(value), format!("{value:.decimals$}"))).collect()
    }
}

fn round(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

fn across(values: impl Iterator<Item = f64> + Clone) -> Option<Axis> {
    Axis::over(values, (LEFT, RIGHT))
}

fn upward(values: impl Iterator<Item = f64> + Clone) -> Option<Axis> {
    Axis::over(values, (BOTTOM, TOP))
}

fn bar(left: f64, right: f64, value: f64, y: &Axis, tip: String) -> Bar {
    let (base, top) = (y.at(0.0), y.at(if value.is_finite() { value } else { 0.0 }));
    Bar { path: format!("M{} {base}V{top}H{}V{base}z", round(left), round(right)), tip }
}

fn path(points: &[(f64, f64)], x: &Axis, y: &Axis, piece: fn(usize, f64, f64) -> String) -> String {
    let finite = points.iter().filter(|point| point.0.is_finite() && point.1.is_finite());
    finite.enumerate().map(|(index, point)| piece(index, x.at(point.0), y.at(point.1))).collect()
}

/// A stroke of no length, with round ends.
fn dot(_: usize, x: f64, y: f64) -> String {
    format!("M{x} {y}h0")
}

impl Figure {
    /// None if there is nothing to draw.
    pub fn of(plot: &Plot) -> Option<Self> {
        let mut figure =
            Self { title: plot.title.clone(), x: plot.x.clone(), y: plot.y.clone(), ..Self::default() };
        match &plot.kind {
            PlotKind::Bars(bars) => figure.add_bars(bars)?,
            &PlotKind::Histogram { low, high, ref counts } => {
                counts.iter().find(|&&count| count > 0)?;
                let x = across([low, high, (low + high) / 2.0].into_iter())?;
                let y = upward(counts.iter().map(|&count| count as f64).chain([0.0]))?;
                let edge = |bin: usize| low + (high - low) * bin as f64 / counts.len() as f64;
                for (bin, &count) in counts.iter().enumerate() {
                    let (from, to) = (edge(bin), edge(bin + 1));
                    let tip = format!("{from:.3} to {to:.3}: {count}");
                    figure.bars.push(bar(x.at(from) + 0.5, x.at(to) - 0.5, count as f64, &y, tip));
                }
                (figure.x_ticks, figure.y_ticks) = (x.ticks(), y.ticks());
            }
            PlotKind::Lines(series) => {
                let (x, y) = figure.frame(series.iter().flat_map(|(_, points)| points))?;
                let stroke = |index, x, y| format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' });
                let series = series.iter().map(|(name, points)| Series {
                    name: name.clone(),
                    line: path(points, &x, &y, stroke),
                    dots: path(points, &x, &y, dot),
                });
                figure.series = series.collect();
            }
            PlotKind::Scatter(points) => {
                let (x, y) = figure.frame(points.iter())?;
                figure.cloud = path(points, &x, &y, dot);
            }
        }
        Some(figure)
    }

    fn frame<'a>(&mut self, points: impl Iterator<Item = &'a (f64, f64)> + Clone) -> Option<(Axis, Axis)> {
        let (x, y) = (across(points.clone().map(|point| point.0))?, upward(points.map(|point| point.1))?);
        (self.x_ticks, self.y_ticks) = (x.ticks(), y.ticks());
        Some((x, y))
    }

    fn add_bars(&mut self, bars: &[(String, f64)]) -> Option<()> {
        bars.first()?;
        let y = upward(bars.iter().map(|(_, value)| *value).chain([0.0]))?;
        let width = (RIGHT - LEFT) / bars.len() as f64;
        let every = bars.len().div_ceil(MOST_BAR_LABELS);
        let room = (width * every as f64 / 6.0) as usize;
        for (index, (label, value)) in bars.iter().enumerate() {
            let (middle, half) = (LEFT + width * (index as f64 + 0.5), (width * 0.4).min(30.0));
            self.bars.push(bar(middle - half, middle + half, *value, &y, format!("{label}: {value:.3}")));
            if index % every == 0 {
                let cut = || label.chars().take(room.saturating_sub(1)).chain(['…']).collect();
                let label = if label.chars().count() > room { cut() } else { label.clone() };
                self.x_ticks.push((round(middle), label));
            }
        }
        self.y_ticks = y.ticks();
        Some(())
    }
}
