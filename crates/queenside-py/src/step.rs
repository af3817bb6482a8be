//! A step of a local search, copied for Python to keep.

use pyo3::prelude::*;
use queenside::textbook::local::{Action, Member, Step};

use crate::records::{self, pair};
use crate::stream::Item;

pub struct OwnedStep {
    number: u64,
    action: Action,
    columns: Vec<u32>,
    cost: u64,
    temperature: Option<f64>,
    population: Vec<Member>,
}

impl From<Step<'_>> for OwnedStep {
    fn from(step: Step<'_>) -> Self {
        Self {
            number: step.number(),
            action: step.action(),
            columns: step.state().columns().to_vec(),
            cost: step.state().cost(),
            temperature: step.temperature(),
            population: step.population().to_vec(),
        }
    }
}

impl Item for OwnedStep {
    fn into_python(self: Box<Self>, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let (action, squares) = match self.action {
            Action::Start => ("start", None),
            Action::Restart => ("restart", None),
            Action::Move { from, to, .. } => ("move", Some((pair(from), pair(to)))),
            Action::Reject { from, to, .. } => ("reject", Some((pair(from), pair(to)))),
            Action::Breed => ("breed", None),
            _ => unreachable!("the tests run every search, and so meet every action"),
        };
        let Self { number, columns, cost, temperature, population, .. } = *self;
        let members = population.iter().map(|one| member(py, one)).collect::<PyResult<Vec<_>>>()?;
        records::make(py, "Step", (number, action, columns, cost, squares, temperature, members))
    }
}

fn member<'py>(py: Python<'py>, member: &Member) -> PyResult<Bound<'py, PyAny>> {
    let (columns, cost) = (member.state().columns(), member.state().cost());
    let Some(birth) = member.birth() else { return records::make(py, "Member", (columns, cost)) };
    let [first, second] = birth.parents;
    records::make(py, "Member", (columns, cost, (first, second), birth.cut, birth.mutated_row))
}
