//! `Deque`
//!
//! No Python code runs while the deque is borrowed, since that code could reach the deque again.

use std::mem;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use crate::interrupt;

/// A double-ended queue whose pushes, pops and peeks are O(1) in the worst case.
///
/// A pop or a peek raises IndexError if it is empty. An iterator goes over a copy.
#[pyclass(module = "queenside", sequence, generic)]
pub struct Deque {
    pub items: queenside_sort::Deque<Py<PyAny>>,
    is_being_shown: bool,
}

#[pymethods]
impl Deque {
    #[new]
    #[pyo3(signature = (items=None))]
    fn new(items: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let items = items.map(interrupt::items).transpose()?.into_iter().flatten();
        let items = items.map(|item| item.map(Bound::unbind)).collect::<PyResult<_>>()?;
        Ok(Self { items, is_being_shown: false })
    }

    /// Add an item before the first. The textbook's addFront.
    fn push_front(&mut self, item: Py<PyAny>) {
        self.items.push_front(item);
    }

    /// Add an item after the last. The textbook's addBack.
    fn push_back(&mut self, item: Py<PyAny>) {
        self.items.push_back(item);
    }

    /// Remove and return the first item. The textbook's removeFront.
    fn pop_front(&mut self) -> PyResult<Py<PyAny>> {
        self.items.pop_front().ok_or_else(empty)
    }

    /// Remove and return the last item. The textbook's removeBack.
    fn pop_back(&mut self) -> PyResult<Py<PyAny>> {
        self.items.pop_back().ok_or_else(empty)
    }

    /// Return the first item. The textbook's peekFront.
    fn front(&self) -> PyResult<&Py<PyAny>> {
        self.items.front().ok_or_else(empty)
    }

    /// Return the last item. The textbook's peekBack.
    fn back(&self) -> PyResult<&Py<PyAny>> {
        self.items.back().ok_or_else(empty)
    }

    /// Remove every item.
    fn clear(this: &Bound<'_, Self>) {
        let items = mem::take(&mut this.borrow_mut().items);
        drop(items);
    }

    fn __len__(&self) -> usize {
        self.items.len()
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
        Self::list(this)?.try_iter()
    }

    fn __reversed__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::list(this)?.call_method0("__reversed__")
    }

    fn __eq__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<bool> {
        Self::list(this)?.eq(Self::list(other)?)
    }

    fn __str__(this: &Bound<'_, Self>) -> PyResult<String> {
        // A deque may hold itself.
        if mem::replace(&mut this.borrow_mut().is_being_shown, true) {
            return Ok("[...]".into());
        }
        let text = Self::list(this).and_then(|list| list.repr()?.extract());
        this.borrow_mut().is_being_shown = false;
        text
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("Deque({})", Self::__str__(this)?))
    }

    /// The items come after the deque, so that they can refer to it.
    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>, Bound<'py, PyList>)> {
        Ok((this.get_type(), PyTuple::empty(this.py()), Self::list(this)?))
    }

    fn __setstate__(this: &Bound<'_, Self>, items: Vec<Py<PyAny>>) {
        this.borrow_mut().items.extend(items);
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.items.iter().try_for_each(|item| visit.call(item))
    }

    fn __clear__(this: &Bound<'_, Self>) {
        Self::clear(this);
    }
}

impl Deque {
    pub fn list<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let items: Vec<_> =
            this.borrow().items.iter().map(|item| item.clone_ref(this.py())).collect();
        PyList::new(this.py(), items)
    }
}

impl Drop for Deque {
    /// A list frees deeply nested items without recursing, where this would overflow the stack.
    fn drop(&mut self) {
        Python::try_attach(|py| drop(PyList::new(py, mem::take(&mut self.items))));
    }
}

fn empty() -> PyErr {
    PyIndexError::new_err("the deque is empty")
}
