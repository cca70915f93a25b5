//! Scenes as SVG.

use plywise::game::portable_hash;

use super::{Mark, Point, Scene, Sprites, Style, Text, escape, short};

const FONTS: &str = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

/// An SVG file, which can also stand in a page as it is.
pub fn document(scene: &Scene) -> String {
    let [width, height] = scene.size.map(f64::ceil);
    // Ids hold for a whole page, and a notebook shows many pictures in one.
    let prefix = format!("s{:x}-", portable_hash(&definitions(&scene.sprites, "")) >> 40);
    let marks: String = scene.marks.iter().map(|each| mark(each, &prefix) + "\n").collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONTS}\" \
         text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n{}\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{marks}</svg>\n",
        escape::xml(&scene.title),
        definitions(&scene.sprites, &prefix),
    )
}

/// A `defs` element in which each sprite has `prefix` and its number as its id.
pub fn definitions(sprites: &Sprites, prefix: &str) -> String {
    let group = |(id, marks): (usize, &Vec<Mark>)| {
        let marks: String = marks.iter().map(|each| mark(each, prefix)).collect();
        format!("<g id=\"{prefix}{id}\">{marks}</g>\n")
    };
    format!("<defs>{}</defs>", sprites.groups.iter().enumerate().map(group).collect::<String>())
}

fn mark(mark: &Mark, prefix: &str) -> String {
    let path = |data: String, style| format!("<path d=\"M{data}\"{}/>", paint(style));
    match mark {
        Mark::Line(from, to, style) => path(format!("{} {}", pair(from), pair(to)), style),
        Mark::Curve([from, via, to], style) => {
            path(format!("{}Q{} {}", pair(from), pair(via), pair(to)), style)
        }
        Mark::Polygon(corners, style) => {
            path(corners.iter().map(pair).collect::<Vec<_>>().join(" ") + "Z", style)
        }
        Mark::Box([x, y], [width, height], radius, style) => {
            let [x, y, width, height, radius] = [*x, *y, *width, *height, *radius].map(short);
            let size = format!("width=\"{width}\" height=\"{height}\" rx=\"{radius}\"");
            format!("<rect x=\"{x}\" y=\"{y}\" {size}{}/>", paint(style))
        }
        Mark::Circle([x, y], radius, style) => {
            let [x, y, radius] = [*x, *y, *radius].map(short);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"{}/>", paint(style))
        }
        Mark::Text([x, y], Text { words, size, colour, bold, flush_left }) => format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"#{colour:06x}\"{}{}>{}</text>",
            short(*x),
            short(y + 0.35 * size),
            short(*size),
            if *bold { " font-weight=\"bold\"" } else { "" },
            if *flush_left { " text-anchor=\"start\"" } else { "" },
            escape::xml(words),
        ),
        Mark::Sprites(at, scale, ids) => {
            let uses: String =
                ids.iter().map(|id| format!("<use href=\"#{prefix}{id}\"/>")).collect();
            format!("<g transform=\"translate({}) scale({})\">{uses}</g>", pair(at), short(*scale))
        }
    }
}

fn pair(point: &Point) -> String {
    format!("{},{}", short(point[0]), short(point[1]))
}

fn paint(style: &Style) -> String {
    let fill = style.fill.map_or("none".to_owned(), |colour| format!("#{colour:06x}"));
    let stroke = style.stroke.map_or(String::new(), |(colour, width)| {
        format!(" stroke=\"#{colour:06x}\" stroke-width=\"{}\"", short(width))
    });
    let dashes = if style.dashed { " stroke-dasharray=\"4 4\"" } else { "" };
    format!(" fill=\"{fill}\"{stroke}{dashes}")
}
