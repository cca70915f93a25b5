//! Scenes as TikZ, for plain pdfLaTeX.

use std::collections::HashMap;

use super::{Mark, Point, Rgb, Scene, Style, Text, escape, short};

/// In points. TeX has no length above 16,383.
const LONGEST_SIDE: f64 = 8000.0;
const POINTS_PER_PIXEL: f64 = 0.75;
const OPTIONS: &str = "x=1pt,y=-1pt,line cap=round,line join=round,inner sep=0pt";

/// Box registers far above those that packages take. They are set inside a group, so nothing leaks.
const LAYER_BOX: usize = 20_000;
const SPRITE_BOXES: std::ops::Range<usize> = LAYER_BOX + 1..32_000;
/// TeX holds a whole picture in memory, which has room for a few thousand marks. So pdfTeX is told
/// to write them out in layers of this many.
const LAYER_MARKS: usize = 1000;

/// A file that compiles alone, and that a document which has loaded TikZ can `\input`.
pub fn document(scene: &Scene) -> String {
    let room = [LONGEST_SIDE; 2];
    let [width, height] = scene.size.map(|side| (side * unit(scene, room)).ceil() + 2.0);
    let picture = picture(scene, room);
    format!(
        r"% Compile this file with pdflatex, or load tikz in your own document and write
% \resizebox{{\linewidth}}{{!}}{{\input{{FILE}}}}
\expandafter\ifx\csname tikzpicture\endcsname\relax
\def\plywisebegin{{\documentclass{{article}}\usepackage{{tikz}}%
\usepackage[papersize={{{width}pt,{height}pt}},margin=0pt]{{geometry}}%
\pagestyle{{empty}}\begin{{document}}\noindent}}\def\plywiseend{{\end{{document}}}}%
\else\def\plywisebegin{{}}\def\plywiseend{{}}\fi
\plywisebegin
{picture}%
\plywiseend
"
    )
}

/// A `tikzpicture`, shrunk if need be to fit `room`, which is in points.
pub fn picture(scene: &Scene, room: Point) -> String {
    let pen = Pen { scene, origin: [0.0; 2], unit: unit(scene, room) };
    let mut boxes = SpriteBoxes::default();
    let mut draw = |marks: &[Mark]| {
        let marks: String = marks.iter().map(|mark| boxes.mark(&pen, mark)).collect();
        format!(
            "\\begin{{tikzpicture}}[{OPTIONS}]\n\
             \\useasboundingbox (0,0) rectangle {};\n{marks}\\end{{tikzpicture}}",
            pen.at(&scene.size)
        )
    };
    let drawing = match scene.marks.len() <= LAYER_MARKS {
        true => draw(&scene.marks),
        false => stack(scene.marks.chunks(LAYER_MARKS).map(draw).collect()),
    };
    match boxes.definitions.is_empty() {
        true => drawing,
        false => format!("{{%\n{}{drawing}}}", boxes.definitions),
    }
}

/// Pictures of one size on top of each other.
fn stack(layers: Vec<String>) -> String {
    let place = format!(
        r"\def\plywiselayer{{\copy{LAYER_BOX}\relax}}%
\ifdefined\pdfxform\ifnum\pdfoutput>0
\def\plywiselayer{{\immediate\pdfxform{LAYER_BOX}\pdfrefxform\pdflastxform}}\fi\fi"
    );
    let layer = |picture: &String| format!("\\setbox{LAYER_BOX}\\hbox{{{picture}}}\\plywiselayer");
    let (last, lower) = layers.split_last().expect("a large scene has marks");
    let lower: String = lower.iter().map(|it| format!("\\rlap{{{}}}%\n", layer(it))).collect();
    format!("\\mbox{{{place}\n{lower}{}}}", layer(last))
}

/// Sprites that are typeset once at each scale, since a tree draws the same board hundreds of times.
#[derive(Default)]
struct SpriteBoxes {
    registers: HashMap<(usize, u64), usize>,
    definitions: String,
}

impl SpriteBoxes {
    fn mark(&mut self, pen: &Pen, mark: &Mark) -> String {
        match mark {
            Mark::Sprites(at, scale, ids)
                if self.registers.len() + ids.len() <= SPRITE_BOXES.len() =>
            {
                let copies: String = ids
                    .iter()
                    .map(|&id| format!("\\copy{}", self.register(pen, id, *scale)))
                    .collect();
                let [x, y] = pen.placed(at).map(short);
                format!("\\pgftext[left,base,x={x}pt,y=-{y}pt]{{{copies}\\relax}}\n")
            }
            _ => pen.mark(mark),
        }
    }

    fn register(&mut self, pen: &Pen, id: usize, scale: f64) -> usize {
        let free = SPRITE_BOXES.start + self.registers.len();
        *self.registers.entry((id, scale.to_bits())).or_insert_with(|| {
            let marks = pen.mark(&Mark::Sprites([0.0; 2], scale, vec![id]));
            self.definitions += &format!(
                "\\setbox{free}\\hbox{{\\begin{{tikzpicture}}[overlay,{OPTIONS}]\n\
                 {marks}\\end{{tikzpicture}}}}%\n"
            );
            free
        })
    }
}

fn unit(scene: &Scene, room: Point) -> f64 {
    POINTS_PER_PIXEL.min(room[0] / scene.size[0]).min(room[1] / scene.size[1])
}

struct Pen<'a> {
    scene: &'a Scene,
    origin: Point,
    /// Points for each unit of the marks.
    unit: f64,
}

impl Pen<'_> {
    fn mark(&self, mark: &Mark) -> String {
        let path = |data: String, style| format!("\\path[{}] {data};\n", self.paint(style));
        match mark {
            Mark::Line(from, to, style) => {
                path(format!("{} -- {}", self.at(from), self.at(to)), style)
            }
            Mark::Curve([from, via, to], style) => {
                let pull =
                    |end: &Point| self.at(&[0, 1].map(|axis| (end[axis] + 2.0 * via[axis]) / 3.0));
                let controls = format!("controls {} and {}", pull(from), pull(to));
                path(format!("{} .. {controls} .. {}", self.at(from), self.at(to)), style)
            }
            Mark::Polygon(corners, style) => {
                let sides: String = corners.iter().map(|corner| self.at(corner) + " -- ").collect();
                path(sides + "cycle", style)
            }
            Mark::Box([x, y], [width, height], radius, style) => {
                let (from, to) = (self.at(&[*x, *y]), self.at(&[x + width, y + height]));
                path(
                    format!("[rounded corners={}] {from} rectangle {to}", self.length(*radius)),
                    style,
                )
            }
            Mark::Circle(centre, radius, style) => {
                path(format!("{} circle ({})", self.at(centre), self.length(*radius)), style)
            }
            Mark::Text([x, y], Text { words, size, colour, bold, flush_left }) => format!(
                "\\node[anchor={},text={},scale={:.3}] at {} {{\\fontsize{{10}}{{10}}\\sffamily{} {}}};\n",
                if *flush_left { "base west" } else { "base" },
                rgb(*colour),
                (size * self.unit / 10.0).max(0.02),
                self.at(&[*x, y + 0.35 * size]),
                if *bold { "\\bfseries" } else { "" },
                escape::latex(words),
            ),
            Mark::Sprites(at, scale, ids) => {
                let pen = Pen { origin: self.placed(at), unit: self.unit * scale, ..*self };
                let marks = ids.iter().flat_map(|&id| &self.scene.sprites.groups[id]);
                marks.map(|mark| pen.mark(mark)).collect()
            }
        }
    }

    fn placed(&self, point: &Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + point[axis] * self.unit)
    }

    fn at(&self, point: &Point) -> String {
        let [x, y] = self.placed(point).map(short);
        format!("({x},{y})")
    }

    fn length(&self, length: f64) -> String {
        format!("{}pt", short(length * self.unit))
    }

    fn paint(&self, style: &Style) -> String {
        let fill = style.fill.map(|colour| format!("fill={}", rgb(colour)));
        let stroke = style.stroke.map(|(colour, width)| {
            format!("draw={},line width={}", rgb(colour), self.length(width))
        });
        let dashes = style.dashed.then(|| "dashed".to_owned());
        [fill, stroke, dashes].into_iter().flatten().collect::<Vec<_>>().join(",")
    }
}

fn rgb(colour: Rgb) -> String {
    let [_, red, green, blue] = colour.to_be_bytes();
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}
