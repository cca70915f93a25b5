//! The first visible sheet of an xlsx workbook, as the text that saving it with tabs would give.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use roxmltree::{Document, Node};
use zip::ZipArchive;
use zip::result::ZipError;

/// A sheet has no more rows than this.
const MOST_ROWS: usize = 1 << 20;
/// Columns further right are passed over.
const MOST_COLUMNS: usize = 1000;

/// A pipe is not looked into, since that would take its first bytes.
pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    let mut read = || File::open(path).and_then(|mut file| file.read_exact(&mut start));
    path.is_file() && read().is_ok() && start == *b"PK\x03\x04"
}

/// No part of the workbook, nor the text, may have more than `most_bytes`.
pub fn as_text(path: &Path, most_bytes: u64) -> Result<String> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let mut part = |name: &str| -> Result<String> {
        let mut text = String::new();
        match archive.by_name(name) {
            Err(ZipError::FileNotFound) => text.push_str("<none/>"),
            entry => _ = entry?.take(most_bytes + 1).read_to_string(&mut text)?,
        }
        ensure!(text.len() as u64 <= most_bytes, "it unpacks to over {} MB", most_bytes >> 20);
        Ok(text)
    };
    let sheet = first_sheet(&part("xl/workbook.xml")?, &part("xl/_rels/workbook.xml.rels")?)?;
    let sheet = sheet.context("it is no xlsx workbook; save it as xlsx or CSV")?;
    let [sheet, strings, styles] = [&sheet, "xl/sharedStrings.xml", "xl/styles.xml"].map(part);
    let strings: Vec<_> = named(Document::parse(&strings?)?.root(), "si").map(rich_text).collect();
    let widths = padded_widths(&Document::parse(&styles?)?);

    let (mut text, mut lines) = (String::new(), 0);
    for row in named(Document::parse(&sheet?)?.root(), "row") {
        // Empty rows are not stored, but messages count them.
        let empty = number(row, "r").unwrap_or(0).min(MOST_ROWS).saturating_sub(lines + 1);
        text.extend(std::iter::repeat_n('\n', empty));
        lines += empty + 1;
        let mut cells = Vec::new();
        for cell in named(row, "c") {
            let column = cell.attribute("r").map_or(cells.len(), column);
            let value = value(cell, &strings, &widths).replace(char::is_whitespace, " ");
            if column < MOST_COLUMNS && !value.is_empty() {
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = format!("\"{}\"", value.replace('"', "\"\""));
            }
        }
        text += &(cells.join("\t") + "\n");
        ensure!(text.len() as u64 <= most_bytes, "it unpacks to over {} MB", most_bytes >> 20);
    }
    Ok(text)
}

/// The name of the part that holds it.
fn first_sheet(workbook: &str, relations: &str) -> Result<Option<String>> {
    let (workbook, relations) = (Document::parse(workbook)?, Document::parse(relations)?);
    let is_visible = |sheet: &Node| sheet.attribute("state").is_none_or(|it| it == "visible");
    let sheet = named(workbook.root(), "sheet").find(is_visible);
    let id = sheet.and_then(|it| it.attributes().find(|it| it.name() == "id")).map(|it| it.value());
    let relation = named(relations.root(), "Relationship").find(|it| it.attribute("Id") == id);
    let name =
        |target: &str| target.strip_prefix('/').map_or(format!("xl/{target}"), str::to_owned);
    Ok(relation.and_then(|it| it.attribute("Target")).map(name))
}

/// For each style, the digits to which it pads a number, as the format `0000000` does.
fn padded_widths(styles: &Document) -> Vec<usize> {
    let formats = named(styles.root(), "numFmts").flat_map(|all| named(all, "numFmt"));
    let codes: HashMap<_, _> =
        formats.filter_map(|it| it.attribute("numFmtId").zip(it.attribute("formatCode"))).collect();
    let width = |style: Node| {
        let code = codes.get(style.attribute("numFmtId")?)?;
        (code.len() <= 32 && code.bytes().all(|byte| byte == b'0')).then_some(code.len())
    };
    let styles = named(styles.root(), "cellXfs").flat_map(|all| named(all, "xf"));
    styles.map(|style| width(style).unwrap_or(0)).collect()
}

fn value(cell: Node, strings: &[String], widths: &[usize]) -> String {
    let stored = named(cell, "v").next().and_then(|it| it.text()).unwrap_or_default();
    match (cell.attribute("t").unwrap_or("n"), stored.parse::<f64>()) {
        ("s", Ok(index)) => strings.get(index as usize).cloned().unwrap_or_default(),
        ("inlineStr", _) => rich_text(cell),
        ("n", Ok(value)) => {
            let width = widths.get(number(cell, "s").unwrap_or(0)).copied().unwrap_or(0);
            format!("{value:0width$}")
        }
        _ => stored.to_owned(),
    }
}

/// All runs of a text, without the hints on how to pronounce it.
fn rich_text(node: Node) -> String {
    let is_shown = |run: &Node| run.parent().is_none_or(|it| it.tag_name().name() != "rPh");
    named(node, "t").filter(is_shown).filter_map(|run| run.text()).collect()
}

/// 0 for `A7`, and 26 for `AA7`.
fn column(reference: &str) -> usize {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(4);
    letters.fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1).saturating_sub(1)
}

fn number(node: Node, attribute: &str) -> Option<usize> {
    node.attribute(attribute)?.parse().ok()
}

fn named<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.descendants().filter(move |it| it.tag_name().name() == name)
}
