//! Line charts as SVG.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

/// One chart.
pub struct Chart {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    /// Whether equal steps up multiply by ten.
    pub logarithmic: bool,
    pub series: Vec<Series>,
}

/// One named line, whose x values are whole numbers.
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(0, 0, 0),
    RGBColor(86, 180, 233),
];

/// An SVG picture of `charts`, two to a row.
pub fn svg(charts: &[Chart]) -> Result<String> {
    let (columns, rows) = (charts.len().clamp(1, 2), charts.len().div_ceil(2).max(1));
    let mut text = String::new();
    let size = (640 * columns as u32, 420 * rows as u32);
    let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
    page.fill(&WHITE)?;
    for (chart, area) in charts.iter().zip(page.split_evenly((rows, columns))) {
        draw(chart, &area)?;
    }
    page.present()?;
    drop(page);
    Ok(text)
}

fn draw(chart: &Chart, area: &DrawingArea<SVGBackend, Shift>) -> Result<()> {
    let scaled =
        |&(x, y): &(f64, f64)| (x, if chart.logarithmic { y.max(1e-9).log10() } else { y });
    let points = || chart.series.iter().flat_map(|series| series.points.iter().map(scaled));
    let (left, right) = extent(points().map(|(x, _)| x));
    let (low, high) = extent(points().map(|(_, y)| y));
    let margin = (high - low) / 20.0;
    let y_range =
        if chart.logarithmic { low.floor()..high.ceil() } else { low - margin..high + margin };
    let y_labels = if chart.logarithmic { (y_range.end - y_range.start) as usize + 1 } else { 8 };
    let mut plot = ChartBuilder::on(area)
        .caption(&chart.title, ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(42)
        .y_label_area_size(if chart.logarithmic { 100 } else { 70 })
        .build_cartesian_2d(left..right, y_range)?;
    let power_of_ten = |exponent: &f64| match exponent.round() as i32 {
        exponent @ 0..19 => plywise_dynamic::figures::count(10_u64.pow(exponent as u32)),
        exponent => 10_f64.powi(exponent).to_string(),
    };
    let whole = |x: &f64| format!("{x:.0}");
    let mut mesh = plot.configure_mesh();
    mesh.x_desc(chart.x_label).y_desc(chart.y_label).label_style(("sans-serif", 15));
    mesh.x_labels(((right - left) as usize + 1).min(12))
        .x_label_formatter(&whole)
        .y_labels(y_labels);
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.1));
    if chart.logarithmic {
        mesh.y_label_formatter(&power_of_ten);
    }
    mesh.draw()?;
    for (series, colour) in chart.series.iter().zip(COLOURS.iter().cycle()) {
        let dot = if series.points.len() <= 40 { 3 } else { 0 };
        let line =
            LineSeries::new(series.points.iter().map(scaled), colour.filled().stroke_width(2));
        let key = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(3));
        plot.draw_series(line.point_size(dot))?.label(&series.name).legend(key);
    }
    let mut legend = plot.configure_series_labels();
    let shares = points().map(|(x, y)| ((x - left) / (right - left), (y - low) / (high - low)));
    legend.position(emptiest_place(&shares.collect::<Vec<_>>())).label_font(("sans-serif", 15));
    Ok(legend.background_style(WHITE.mix(0.85)).border_style(BLACK.mix(0.2)).draw()?)
}

/// Where a legend hides the fewest `points`, which are shares of the chart's width and height.
fn emptiest_place(points: &[(f64, f64)]) -> SeriesLabelPosition {
    use SeriesLabelPosition::{LowerRight, MiddleRight, UpperLeft, UpperRight};
    let places = [
        (UpperLeft, 0.2, 0.9),
        (LowerRight, 0.8, 0.1),
        (UpperRight, 0.8, 0.9),
        (MiddleRight, 0.8, 0.5),
    ];
    let hidden = |&(_, x, y): &(_, f64, f64)| {
        points
            .iter()
            .filter(|point| (point.0 - x).abs() < 0.25 && (point.1 - y).abs() < 0.15)
            .count()
    };
    places.into_iter().min_by_key(hidden).map_or(UpperLeft, |(place, ..)| place)
}

/// The least and the greatest of `values`, pulled apart if they are equal.
fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = ends.unwrap_or_default();
    (low, if high > low { high } else { low + 1.0 })
}
