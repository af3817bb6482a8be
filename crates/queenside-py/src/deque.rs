//! `Deque`
//!
//! A lock makes each operation atomic, also where Python has no GIL. No Python code runs while it
//! is held, since that code could reach the deque again. Dropping an item can run such code.

use std::cell::RefCell;
use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use crate::interrupt;

type Items = queenside_sort::Deque<Py<PyAny>>;

thread_local! {
    /// The addresses of the deques that this thread is turning into text. A deque may hold itself.
    static BEING_SHOWN: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

/// A double-ended queue whose pushes, pops and peeks are O(1) in the worst case.
///
/// A pop or a peek raises IndexError if it is empty. An iterator goes over a copy.
/// Threads can share it.
#[pyclass(module = "queenside", frozen, sequence, generic)]
pub struct Deque(Mutex<Items>);

#[pymethods]
impl Deque {
    #[new]
    #[pyo3(signature = (items=None))]
    fn new(items: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let items = items.map(interrupt::items).transpose()?.into_iter().flatten();
        let items = items.map(|item| item.map(Bound::unbind)).collect::<PyResult<_>>()?;
        Ok(Self(Mutex::new(items)))
    }

    /// Add an item before the first. The textbook's addFront.
    fn push_front(&self, item: Py<PyAny>) {
        self.items().push_front(item);
    }

    /// Add an item after the last. The textbook's addBack.
    fn push_back(&self, item: Py<PyAny>) {
        self.items().push_back(item);
    }

    /// Remove and return the first item. The textbook's removeFront.
    fn pop_front(&self) -> PyResult<Py<PyAny>> {
        self.items().pop_front().ok_or_else(empty)
    }

    /// Remove and return the last item. The textbook's removeBack.
    fn pop_back(&self) -> PyResult<Py<PyAny>> {
        self.items().pop_back().ok_or_else(empty)
    }

    /// Return the first item. The textbook's peekFront.
    fn front(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.items().front().map(|item| item.clone_ref(py)).ok_or_else(empty)
    }

    /// Return the last item. The textbook's peekBack.
    fn back(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.items().back().map(|item| item.clone_ref(py)).ok_or_else(empty)
    }

    /// Remove every item.
    fn clear(&self) {
        let items = mem::take(&mut *self.items());
        drop(items);
    }

    fn __len__(&self) -> usize {
        self.items().len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.list(py)?.call_method0("__reversed__")
    }

    fn __eq__(&self, other: &Bound<'_, Self>) -> PyResult<bool> {
        self.list(other.py())?.eq(other.get().list(other.py())?)
    }

    fn __str__(this: &Bound<'_, Self>) -> PyResult<String> {
        let address = this.as_ptr().addr();
        if BEING_SHOWN.with_borrow(|shown| shown.contains(&address)) {
            return Ok("[...]".into());
        }
        BEING_SHOWN.with_borrow_mut(|shown| shown.push(address));
        let text = this.get().list(this.py()).and_then(|list| list.repr()?.extract());
        BEING_SHOWN.with_borrow_mut(Vec::pop);
        text
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("Deque({})", Self::__str__(this)?))
    }

    /// The items come after the deque, so that they can refer to it.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>, Bound<'py, PyList>)> {
        Ok((py.get_type::<Self>(), PyTuple::empty(py), self.list(py)?))
    }

    fn __setstate__(&self, items: Vec<Py<PyAny>>) {
        self.items().extend(items);
    }

    /// The lock is free: the collector runs only while every thread is in Python or has left it.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.items().iter().try_for_each(|item| visit.call(item))
    }

    fn __clear__(&self) {
        self.clear();
    }
}

impl Deque {
    fn items(&self) -> MutexGuard<'_, Items> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let items: Vec<_> = self.items().iter().map(|item| item.clone_ref(py)).collect();
        PyList::new(py, items)
    }

    /// Takes on the items of `new` in one step if it still has those of `old`, and says whether it did.
    pub fn replace(&self, old: &Bound<'_, PyList>, new: &Bound<'_, PyList>) -> bool {
        let old: Vec<_> = old.iter().collect();
        let mut new: Items = new.iter().map(Bound::unbind).collect();
        let mut items = self.items();
        let is_unchanged = items.iter().map(Py::as_ptr).eq(old.iter().map(Bound::as_ptr));
        if is_unchanged {
            mem::swap(&mut *items, &mut new);
        }
        drop(items);
        is_unchanged
    }
}

impl Drop for Deque {
    /// A list frees deeply nested items without recursing, where this would overflow the stack.
    fn drop(&mut self) {
        let items = mem::take(&mut *self.items());
        Python::try_attach(|py| drop(PyList::new(py, items)));
    }
}

fn empty() -> PyErr {
    PyIndexError::new_err("the deque is empty")
}
