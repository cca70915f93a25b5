//! What a position or a move holds, as bytes.
//!
//! Python's `hash` and `==` will not do: lists have no hash, arrays have no plain `==`, and -1 and
//! -2 share a hash. Bytes also keep what an object held, which shows if it is changed in place.

use std::collections::HashMap;

use plywise::game::portable_hash;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

const DEEPEST: u32 = 100;

/// The first byte of a value. A smaller one is that number itself.
#[repr(u8)]
enum Tag {
    None = 240,
    Integer,
    LongInteger,
    Float,
    Text,
    Sequence,
    Set,
    Dictionary,
    Instance,
    SeenBefore,
    Opaque,
    End,
}

#[derive(Default)]
pub struct Contents {
    pub bytes: Vec<u8>,
    /// The objects that only their own `==` can compare. `bytes` has their hashes.
    pub opaque: Vec<Py<PyAny>>,
    /// Whether any part could be changed in place.
    pub is_mutable: bool,
}

impl Contents {
    /// `rules` are no part of `object`, even if it refers to them.
    pub fn of(object: &Bound<'_, PyAny>, rules: &Py<PyAny>) -> PyResult<Self> {
        let out = Self { bytes: Vec::with_capacity(96), ..Self::default() };
        let mut writer = Writer { out, rules, seen: None };
        writer.write(object, DEEPEST)?;
        Ok(writer.out)
    }

    pub fn key(&self) -> u64 {
        portable_hash(&self.bytes)
    }

    /// Whether the opaque parts are equal, given that the bytes are.
    pub fn opaque_parts_equal(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        for (one, two) in self.opaque.iter().zip(&other.opaque) {
            if !one.is(two) && !one.bind(py).eq(two)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct Writer<'a> {
    out: Contents,
    rules: &'a Py<PyAny>,
    /// A number for the address of each plain object, since those may refer to each other.
    seen: Option<HashMap<usize, usize>>,
}

impl Writer<'_> {
    fn put(&mut self, tag: Tag, bytes: &[u8]) {
        self.out.bytes.push(tag as u8);
        self.out.bytes.extend_from_slice(bytes);
    }

    fn integer(&mut self, number: i64) {
        match u8::try_from(number) {
            Ok(small) if small < Tag::None as u8 => self.out.bytes.push(small),
            _ => self.put(Tag::Integer, &number.to_le_bytes()),
        }
    }

    fn text(&mut self, tag: Tag, text: &str) {
        self.put(tag, text.as_bytes());
        // No UTF-8 has this byte.
        self.out.bytes.push(Tag::End as u8);
    }

    /// What boards are made of comes first, and needs no call.
    #[inline(always)]
    fn write(&mut self, object: &Bound<'_, PyAny>, depth: u32) -> PyResult<()> {
        if object.is_exact_instance_of::<PyInt>() || object.is_exact_instance_of::<PyBool>() {
            match object.extract() {
                Ok(number) => self.integer(number),
                Err(_) => self.long_integer(object)?,
            }
        } else if let Ok(text) = object.cast_exact::<PyString>() {
            self.text(Tag::Text, text.to_str()?);
        } else if object.is_none() {
            self.out.bytes.push(Tag::None as u8);
        } else {
            self.compound(object, depth)?;
        }
        Ok(())
    }

    fn long_integer(&mut self, object: &Bound<'_, PyAny>) -> PyResult<()> {
        match object.extract::<i128>() {
            Ok(number) => self.put(Tag::LongInteger, &number.to_le_bytes()),
            Err(_) => {
                self.put(Tag::Instance, &[]);
                let digits = object.call_method1("__format__", ("x",))?.str()?;
                self.text(Tag::Text, digits.to_str()?);
            }
        }
        Ok(())
    }

    fn compound(&mut self, object: &Bound<'_, PyAny>, depth: u32) -> PyResult<()> {
        let Some(depth) = depth.checked_sub(1) else { return self.opaque(object) };
        if let Ok(tuple) = object.cast_exact::<PyTuple>() {
            self.out.bytes.push(Tag::Sequence as u8);
            for item in tuple.iter_borrowed() {
                self.write(&item, depth)?;
            }
        } else if let Ok(list) = object.cast_exact::<PyList>() {
            self.out.is_mutable = true;
            self.out.bytes.push(Tag::Sequence as u8);
            list.iter().try_for_each(|item| self.write(&item, depth))?;
        } else if let Ok(dictionary) = object.cast_exact::<PyDict>() {
            self.out.is_mutable = true;
            self.unordered(Tag::Dictionary, dictionary.iter().map(|(k, v)| (k, Some(v))), depth)?;
        } else if let Ok(set) = object.cast_exact::<PySet>() {
            self.out.is_mutable = true;
            self.unordered(Tag::Set, set.iter().map(|item| (item, None)), depth)?;
        } else if let Ok(set) = object.cast_exact::<PyFrozenSet>() {
            self.unordered(Tag::Set, set.iter().map(|item| (item, None)), depth)?;
        } else if let Ok(float) = object.cast_exact::<PyFloat>() {
            // `1.0` equals `1`.
            match float.value() {
                value if value.fract() == 0.0 && value.abs() < 9e18 => self.integer(value as i64),
                value => self.put(Tag::Float, &value.to_le_bytes()),
            }
            return Ok(());
        } else {
            return self.instance(object, depth);
        }
        self.out.bytes.push(Tag::End as u8);
        Ok(())
    }

    /// Writes keys, each with any value, in the order of the keys' bytes.
    fn unordered<'py>(
        &mut self,
        tag: Tag,
        items: impl Iterator<Item = (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>)>,
        depth: u32,
    ) -> PyResult<()> {
        self.out.bytes.push(tag as u8);
        let (first, outer) = (self.out.bytes.len(), std::mem::take(&mut self.out.opaque));
        let mut keys = Vec::with_capacity(items.size_hint().0);
        for (key, value) in items {
            let from = self.out.bytes.len() - first;
            self.write(&key, depth)?;
            keys.push((
                from..self.out.bytes.len() - first,
                std::mem::take(&mut self.out.opaque),
                value,
            ));
        }
        self.out.opaque = outer;
        let bytes = self.out.bytes.split_off(first);
        keys.sort_by(|one, two| bytes[one.0.clone()].cmp(&bytes[two.0.clone()]));
        for (range, opaque, value) in keys {
            self.out.bytes.extend_from_slice(&bytes[range]);
            self.out.opaque.extend(opaque);
            value.iter().try_for_each(|value| self.write(value, depth))?;
        }
        Ok(())
    }

    /// `plywise._contents.reader` says how to get plain data from an object of any other class.
    fn instance(&mut self, object: &Bound<'_, PyAny>, depth: u32) -> PyResult<()> {
        static READER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if object.is(self.rules) {
            self.put(Tag::Instance, &[Tag::End as u8]);
            return Ok(());
        }
        let reader = READER.import(object.py(), "plywise._contents", "reader")?;
        let (read, name, has_identity): (Bound<PyAny>, Bound<PyAny>, bool) =
            reader.call1((object.get_type(),))?.extract()?;
        if read.is_none() {
            self.out.is_mutable |= !has_identity;
            return self.opaque(object);
        }
        let data = read.call1((object,))?;
        if has_identity {
            // With no attributes it is a marker, such as `EMPTY = Blank()`.
            if !data.is_truthy()? {
                return self.opaque(object);
            }
            let seen = self.seen.get_or_insert_default();
            let count = seen.len();
            let number = *seen.entry(object.as_ptr() as usize).or_insert(count);
            if number < count {
                self.put(Tag::SeenBefore, &(number as u64).to_le_bytes());
                return Ok(());
            }
        }
        if let Ok(name) = name.cast::<PyString>() {
            self.put(Tag::Instance, &[Tag::None as u8]);
            self.text(Tag::Text, name.to_str()?);
        }
        self.write(&data, depth)
    }

    fn opaque(&mut self, object: &Bound<'_, PyAny>) -> PyResult<()> {
        let hash = object.hash().map_err(|error| {
            let kind = object.get_type().name().map(|it| it.to_string()).unwrap_or_default();
            let advice = PyTypeError::new_err(format!(
                "a {kind} in a position or a move cannot be compared: it has no hash, and its \
                 contents are hidden, contain it, or lie more than {DEEPEST} levels deep"
            ));
            advice.set_cause(object.py(), Some(error));
            advice
        })?;
        self.put(Tag::Opaque, &(hash as i64).to_le_bytes());
        self.out.opaque.push(object.clone().unbind());
        Ok(())
    }
}
