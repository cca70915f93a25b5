//! Arrays as `numpy.load` reads them: a zip of files in version 1.0 of the NPY format.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The elements of an array, with the last index running fastest.
pub enum Array<'a> {
    Floats(&'a [f32]),
    Booleans(&'a [bool]),
    Texts(&'a [String]),
}

/// The file for these arrays, each with its name and shape.
pub fn archive(arrays: &[(&str, &[usize], Array)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, shape, array) in arrays {
        let (kind, bytes) = array.encoded();
        let shape: String = shape.iter().map(|length| format!("{length},")).collect();
        let mut header = format!("{{'descr':'{kind}','fortran_order':False,'shape':({shape})}}");
        // The elements begin at a multiple of 64 bytes, and 11 others are not this text.
        header += &" ".repeat((header.len() + 11).next_multiple_of(64) - header.len() - 11);
        header.push('\n');
        let options = SimpleFileOptions::default().compression_level(Some(1)).large_file(true);
        zip.start_file(format!("{name}.npy"), options)?;
        zip.write_all(b"\x93NUMPY\x01\x00")?;
        zip.write_all(&(header.len() as u16).to_le_bytes())?;
        zip.write_all(header.as_bytes())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

impl Array<'_> {
    /// NumPy's name for the type of the elements, and their bytes.
    fn encoded(&self) -> (String, Vec<u8>) {
        match self {
            Array::Floats(all) => {
                // A plain loop, since this package is not optimised.
                let mut bytes = Vec::with_capacity(4 * all.len());
                for number in all.iter() {
                    bytes.extend_from_slice(&number.to_le_bytes());
                }
                ("<f4".into(), bytes)
            }
            Array::Booleans(all) => ("|b1".into(), all.iter().map(|&it| u8::from(it)).collect()),
            Array::Texts(all) => {
                let width = all.iter().map(|text| text.chars().count()).fold(1, usize::max);
                let padded =
                    all.iter().flat_map(|it| it.chars().chain(std::iter::repeat('\0')).take(width));
                (format!("<U{width}"), padded.flat_map(|it| u32::from(it).to_le_bytes()).collect())
            }
        }
    }
}
