//! Pages as one document, for a browser to print or for LaTeX.

use plywise_dynamic::picture::{escape, svg, tikz};

use super::Page;

const STYLE: &str = include_str!("../../assets/worksheet/style.css");
/// The width for a picture on A4 or letter paper, lying on its side, in points.
const PICTURE_WIDTH: f64 = 720.0;

/// Whether `html` is a sheet or key, of this version or an earlier one.
pub fn is_ours(html: &str) -> bool {
    html.starts_with("<!doctype html>\n") && html.contains("<p>MAX chooses at the root, and")
}

pub fn html(title: &str, pages: &[Page]) -> String {
    let wrapped = |tag: &str, lines: &[String]| -> String {
        lines.iter().map(|line| format!("<{tag}>{}</{tag}>\n", escape::xml(line))).collect()
    };
    let section = |page: &Page| {
        format!(
            "<section style=\"--picture: {}pt\">\n<header><h1>{}</h1><p>{}</p></header>\n{}{}<ol>\n{}</ol>\n</section>\n",
            page.picture_height,
            escape::xml(&page.title),
            escape::xml(&page.owner),
            wrapped("p", &page.introduction),
            svg::document(&page.picture),
            wrapped("li", &page.items),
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
\begin{{enumerate}}\itemsep0pt\parskip0pt
\item {}
\end{{enumerate}}
\newpage
",
            escape::latex(&page.title),
            escape::latex(&page.owner),
            joined(&page.introduction, "\\par\n"),
            tikz::picture(&page.picture, [PICTURE_WIDTH, page.picture_height]),
            joined(&page.items, "\n\\item "),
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
