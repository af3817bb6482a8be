//! A search or a reader that hands over items, as an iterator for Python.
//!
//! The search runs on a thread of its own, a bounded number of items ahead of the reader. When the
//! iterator is dropped, the search finds that nobody listens, and ends.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::interrupt::POLL;
use crate::{errors, reading};

/// How many numbers may wait for the reader, unless one item alone has more.
const NUMBERS_AHEAD: usize = 4096;

/// A value that needs no interpreter until it is read.
pub trait Item: Send + 'static {
    fn into_python(self: Box<Self>, py: Python<'_>) -> PyResult<Bound<'_, PyAny>>;
}

enum Message {
    Item(Box<dyn Item>),
    Warning(String),
    /// A thread that ends without this has failed, and its items must not pass for all there are.
    End(PyResult<()>),
}

/// The search's end of a [`Stream`].
pub struct Outlet(SyncSender<Message>);

impl Outlet {
    /// Waits for room. It answers `Break` once the iterator is gone.
    pub fn send(&self, item: impl Item) -> ControlFlow<()> {
        if self.0.send(Message::Item(Box::new(item))).is_ok() { Continue(()) } else { Break(()) }
    }

    /// The warning is raised when the reader comes to it.
    pub fn warn(&self, note: String) {
        let _ = self.0.send(Message::Warning(note));
    }
}

/// The iterator of a search's steps, or of a file's boards. It works only a little further than it is read.
#[pyclass(module = "queenside._native", frozen)]
pub struct Stream {
    /// `None` after the end.
    messages: Mutex<Option<Receiver<Message>>>,
    /// A forked process has a copy of the iterator, but not of its thread.
    process: u32,
}

impl Stream {
    /// `item_size` is roughly how many numbers an item holds.
    pub fn start(
        item_size: usize,
        search: impl FnOnce(&Outlet) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, receiver) = mpsc::sync_channel(NUMBERS_AHEAD / item_size.max(1));
        thread::Builder::new().spawn(move || {
            let outlet = Outlet(sender);
            let end = search(&outlet);
            let _ = outlet.0.send(Message::End(end));
        })?;
        Ok(Self { messages: Mutex::new(Some(receiver)), process: std::process::id() })
    }

    /// The next message, if it comes soon.
    fn receive(&self, py: Python<'_>) -> PyResult<Option<Message>> {
        let mut messages = self.messages.lock_py_attached(py).expect("no holder panics");
        let Some(receiver) = messages.as_mut() else { return Ok(Some(Message::End(Ok(())))) };
        match receiver.try_recv().or_else(|_| py.detach(move || receiver.recv_timeout(POLL))) {
            Ok(message) => {
                if let Message::End(_) = message {
                    *messages = None;
                }
                Ok(Some(message))
            }
            Err(RecvTimeoutError::Timeout) if self.process == std::process::id() => Ok(None),
            Err(RecvTimeoutError::Timeout) => {
                Err(PyRuntimeError::new_err("this iterator works only in the process that made it"))
            }
            Err(RecvTimeoutError::Disconnected) => Err(errors::work_failed()),
        }
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        loop {
            py.check_signals()?;
            match self.receive(py)? {
                Some(Message::Item(item)) => return item.into_python(py).map(Some),
                Some(Message::Warning(note)) => reading::warn(py, &note)?,
                Some(Message::End(end)) => return end.map(|()| None),
                None => {}
            }
        }
    }
}
