//! Pages as one document, for a browser to print or for LaTeX.

use plywise_dynamic::picture::{Point, escape, svg, tikz};

use super::Page;

const STYLE: &str = include_str!("../../assets/worksheet/style.css");
/// The room for a picture on A4 or letter paper, lying on its side, in points.
const PICTURE_ROOM: Point = [720.0, 290.0];

pub fn html(title: &str, pages: &[Page]) -> String {
    let wrapped = |tag: &str, lines: &[String]| -> String {
        lines.iter().map(|line| format!("<{tag}>{}</{tag}>\n", escape::xml(line))).collect()
    };
    let section = |page: &Page| {
        format!(
            "<section>\n<header><h1>{}</h1><p>{}</p></header>\n{}{}<ol>\n{}</ol>\n<ol class=\"working\">\n{}</ol>\n</section>\n",
            escape::xml(&page.title),
            escape::xml(&page.owner),
            wrapped("p", &page.introduction),
            svg::document(&page.picture),
            wrapped("li", &page.items),
            wrapped("li", &page.working),
        )
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>{}</title>\n\
         <style>\n{STYLE}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
        escape::xml(title),
        pages.iter().map(section).collect::<String>(),
    )
}

pub fn latex(pages: &[Page]) -> String {
    let joined = |lines: &[String], glue: &str| {
        lines.iter().map(|line| escape::latex(line)).collect::<Vec<_>>().join(glue)
    };
    let page = |page: &Page| {
        format!(
            r"{{\Large\bfseries {}}}\hfill {}\par\smallskip\hrule\medskip
{}
\begin{{center}}
{}
\end{{center}}
\begin{{enumerate}}\itemsep0pt
\item {}
\end{{enumerate}}
{{\small\mbox{{{}}}\par}}
\newpage
",
            escape::latex(&page.title),
            escape::latex(&page.owner),
            joined(&page.introduction, "\\par\n"),
            tikz::picture(&page.picture, PICTURE_ROOM),
            joined(&page.items, "\n\\item "),
            joined(&page.working, "}\\quad\n\\mbox{"),
        )
    };
    format!(
        r"\documentclass[11pt]{{article}}
\usepackage[a4paper,landscape,margin=14mm]{{geometry}}
\usepackage{{tikz}}
\renewcommand\familydefault\sfdefault
\pagestyle{{empty}}\parindent0pt\raggedright
\begin{{document}}
{}\end{{document}}
",
        pages.iter().map(page).collect::<String>()
    )
}
