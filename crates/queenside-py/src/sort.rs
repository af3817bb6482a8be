//! `bucket_sort`
//!
//! The buckets sort the keys as floats. Rounding never turns two keys round, but it can make them
//! equal, so Python then compares those by their exact values.

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{IntoPyDict, PyFloat, PyList};
use queenside_sort::textbook;

use crate::arguments::choose;
use crate::deque::Deque;
use crate::errors::bad_value;
use crate::interrupt;

/// A key as a float, and the index of its item.
type Entry = (f64, usize);
type Sort = fn(Vec<Entry>) -> PyResult<Vec<Entry>>;

const ALGORITHMS: [(&str, Sort); 2] = [("tuned", tuned), ("textbook", by_the_book)];

/// Sort a Deque or a list in place, stably, by its numbers or by the number that `key` gives.
///
/// The algorithm "textbook" is the assignment's, and takes numbers in [0, 1) only.
/// After any error the values are as they were.
#[pyfunction]
#[pyo3(signature = (values, *, key=None, algorithm="tuned"))]
pub fn bucket_sort(
    values: &Bound<'_, PyAny>,
    key: Option<&Bound<'_, PyAny>>,
    algorithm: &str,
) -> PyResult<()> {
    let sort = choose("algorithm", algorithm, ALGORITHMS)?;
    let (py, items) = (values.py(), copy(values)?);
    let keys = match key {
        Some(key) => {
            let keys = interrupt::items(&items)?.map(|item| key.call1((item?,)));
            PyList::new(py, keys.collect::<PyResult<Vec<_>>>()?)?
        }
        None => items.clone(),
    };
    let entries: Vec<Entry> = keys.iter().enumerate().map(entry).collect::<PyResult<_>>()?;
    let mut entries = interrupt::run_linear(py, entries.len(), move || sort(entries))??;
    if !keys.iter().all(|key| key.is_exact_instance_of::<PyFloat>()) {
        let ties = entries.chunk_by_mut(|a, b| a.0 == b.0).filter(|tie| tie.len() > 1);
        ties.into_iter().try_for_each(|tie| break_tie(tie, &keys))?;
    }
    let sorted = entries.into_iter().map(|(_, index)| items.get_item(index));
    let sorted = PyList::new(py, sorted.collect::<PyResult<Vec<_>>>()?)?;

    // The key function, or another thread, may have changed the values.
    let is_replaced = match values.cast::<Deque>() {
        Ok(deque) => deque.get().replace(&items, &sorted),
        Err(_) => replace_in_list(values.cast()?, &items, &sorted)?,
    };
    if is_replaced { Ok(()) } else { Err(bad_value("the values changed during the sort")) }
}

/// As [`Deque::replace`].
fn replace_in_list(
    list: &Bound<'_, PyList>,
    old: &Bound<'_, PyList>,
    new: &Bound<'_, PyList>,
) -> PyResult<bool> {
    let old: Vec<_> = old.iter().collect();
    let new: Vec<_> = new.iter().collect();
    with_critical_section(list, || {
        let is_unchanged = list.iter().map(|item| item.as_ptr()).eq(old.iter().map(Bound::as_ptr));
        if is_unchanged {
            // Assigning a slice would lock two lists, and let go of this one's lock to do so.
            for (index, item) in new.iter().enumerate() {
                list.set_item(index, item)?;
            }
        }
        Ok(is_unchanged)
    })
}

fn tuned(mut entries: Vec<Entry>) -> PyResult<Vec<Entry>> {
    queenside_sort::sort_by_key(&mut entries, |entry| entry.0);
    Ok(entries)
}

fn by_the_book(entries: Vec<Entry>) -> PyResult<Vec<Entry>> {
    let mut deque = entries.into_iter().collect();
    textbook::bucket_sort_by_key(&mut deque, |entry: &Entry| entry.0).map_err(bad_value)?;
    Ok(deque.into())
}

fn copy<'py>(values: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    if let Ok(deque) = values.cast::<Deque>() {
        deque.get().list(values.py())
    } else if let Ok(list) = values.cast::<PyList>() {
        Ok(list.get_slice(0, list.len()))
    } else {
        let kind = values.get_type().fully_qualified_name()?;
        Err(PyTypeError::new_err(format!("bucket_sort takes a Deque or a list, not {kind}")))
    }
}

fn entry((index, key): (usize, Bound<'_, PyAny>)) -> PyResult<Entry> {
    key.py().check_signals()?;
    let rounded = match key.extract::<f64>() {
        Err(error) if error.is_instance_of::<PyOverflowError>(key.py()) => {
            if key.lt(0)? {
                f64::NEG_INFINITY
            } else {
                f64::INFINITY
            }
        }
        other => other?,
    };
    if rounded.is_nan() {
        return Err(bad_value(format!("the value at index {index} is NaN")));
    }
    // Adding zero turns -0.0 into 0.0, which Python holds equal.
    Ok((rounded + 0.0, index))
}

fn break_tie(tie: &mut [Entry], keys: &Bound<'_, PyList>) -> PyResult<()> {
    let py = keys.py();
    py.check_signals()?;
    let indices = PyList::new(py, tie.iter().map(|entry| entry.1))?;
    let by_key = [("key", keys.getattr("__getitem__")?)].into_py_dict(py)?;
    indices.call_method("sort", (), Some(&by_key))?;
    tie.iter_mut()
        .zip(indices)
        .try_for_each(|(entry, index)| index.extract().map(|at| entry.1 = at))
}
