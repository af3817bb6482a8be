//! `LocalSearch` and `move_costs`

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use queenside::textbook::local::{Experiment, KnobError, Method, Solver, State};
use queenside::{Error, Purpose, Square};

use crate::arguments::{self, Seed, Whole, choose};
use crate::call::Call;
use crate::errors::{self, bad_value};
use crate::rendered::{Picture, Trace};
use crate::step::OwnedStep;
use crate::stream::Stream;
use crate::values::{Board, Solution};
use crate::{convert, interrupt, records};

/// A plot has no more curves than this.
const MAX_RUNS_OF_PLOT: usize = 20;
/// The limit of hill climbing, which looks at such a table for each step.
const MAX_SIZE_OF_COSTS: usize = 1000;

/// A local search with its seed and its knobs. Each of its methods starts afresh from that seed.
///
/// `start` is a board with a queen in each row, and `max_steps` is where the search gives up.
/// "hill-climbing" has the knobs `sideways` and `restarts`, "annealing" `temperature` and
/// `cooling`, "genetic" `population` and `mutation`, and "min-conflicts" `restarts`.
#[pyclass(module = "queenside", frozen)]
pub struct LocalSearch {
    solver: Solver<'static>,
    /// The seed that was given or drawn. It gives the same steps as the command's `--seed`.
    #[pyo3(get)]
    seed: u64,
    origin: Call,
}

#[pymethods]
impl LocalSearch {
    #[new]
    #[pyo3(signature = (
        n, algorithm, *, seed=None, start=None, max_steps=None, sideways=None, restarts=None,
        temperature=None, cooling=None, population=None, mutation=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        n: Whole,
        algorithm: &str,
        seed: Option<Seed>,
        start: Option<&Bound<'_, PyAny>>,
        max_steps: Option<Whole>,
        sideways: Option<Whole>,
        restarts: Option<Whole>,
        temperature: Option<f64>,
        cooling: Option<f64>,
        population: Option<Whole>,
        mutation: Option<f64>,
    ) -> PyResult<Self> {
        let method = choose("algorithm", algorithm, Method::ALL.iter().map(|&one| (one, one)))?;
        let seed = arguments::seed_or_new(py, seed)?;
        let start = start.map(|start| convert::board(start, Purpose::Show)).transpose()?;
        let [max_steps, sideways, restarts] =
            [max_steps, sideways, restarts].map(|knob| knob.map(|Whole(count)| count as u64));

        let solver = Solver::new(n.0, method).map_err(errors::raise)?.seed(seed);
        let mut knobs = Knobs { solver, keywords: [("seed", seed)].into_py_dict(py)? };
        if let Some(start) = start {
            let state = State::try_from(&*start.0).map_err(errors::raise)?;
            knobs = knobs.turn("start", Some(start), |solver, _| solver.start(state))?;
        }
        let Knobs { solver, keywords } = knobs
            .turn("max_steps", max_steps, |solver, steps| Ok(solver.max_steps(steps)))?
            .turn("sideways", sideways, Solver::sideways)?
            .turn("restarts", restarts, Solver::restarts)?
            .turn("temperature", temperature, Solver::temperature)?
            .turn("cooling", cooling, Solver::cooling)?
            .turn("population", population.map(|members| members.0), Solver::population)?
            .turn("mutation", mutation, Solver::mutation)?;
        let origin = Call::new("LocalSearch", (n.0, method.name()).into_pyobject(py)?, keywords);
        Ok(Self { solver, seed, origin })
    }

    /// Search until there is a solution or the search gives up, and return a Run.
    fn run<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (solution, run) =
            self.work(py, |solver| solver.run().map(|run| (run.solution(), run)))?;
        let fields = (
            solution.map(Solution),
            run.state().columns(),
            run.state().cost(),
            run.steps(),
            run.restarts(),
            run.is_out_of_steps(),
            run.costs(),
        );
        records::make(py, "Run", fields)
    }

    /// Return an iterator over the start and every step of that run, each a Step.
    fn steps(&self) -> PyResult<Stream> {
        let solver = self.solver.clone();
        // A step holds a board, or a whole population of them.
        let item_size = if solver.method() == Method::Genetic { usize::MAX } else { solver.size() };
        Stream::start(item_size, move |outlet| {
            solver.watch(|step| outlet.send(OwnedStep::from(step))).map(drop).map_err(errors::raise)
        })
    }

    /// Search this many times, and return an Experiment. The first run is that of `run`.
    fn experiment<'py>(&self, py: Python<'py>, runs: Whole) -> PyResult<Bound<'py, PyAny>> {
        let tally = self.tally(py, runs.0)?;
        let fields =
            (tally.runs(), tally.solved(), tally.mean_steps_solved(), tally.mean_steps_stuck());
        records::make(py, "Experiment", fields)
    }

    /// Return a Picture of cost against step, for the first runs of an experiment: up to 20.
    #[pyo3(signature = (runs=Whole(1), *, title=None), text_signature = "($self, runs=1, *, title=None)")]
    fn plot(this: &Bound<'_, Self>, runs: Whole, title: Option<String>) -> PyResult<Picture> {
        let py = this.py();
        let tally = this.get().tally(py, runs.0.min(MAX_RUNS_OF_PLOT))?;
        let arguments = (this, runs.0).into_pyobject(py)?;
        let origin =
            Call::new("LocalSearch.plot", arguments, [("title", &title)].into_py_dict(py)?);
        Picture::new(py, queenside::Picture::cost_plot(&tally), title, origin)
    }

    /// Return a Trace, the page that plays the run step by step. It goes up to n = 64.
    #[pyo3(signature = (*, title=None))]
    fn trace(this: &Bound<'_, Self>, title: Option<String>) -> PyResult<Trace> {
        let py = this.py();
        let trace = this.get().work(py, |solver| queenside::Trace::local(&solver))?;
        let keywords = [("title", &title)].into_py_dict(py)?;
        let origin = Call::new("LocalSearch.trace", PyTuple::new(py, [this])?, keywords);
        Ok(Trace::new(trace, title, origin))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.origin.reduce(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.origin.source(py)
    }
}

impl LocalSearch {
    /// Does something with the solver that Ctrl-C can stop.
    fn work<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Solver<'_>) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let solver = self.solver.clone();
        interrupt::run(py, move |stop| work(solver.stop_on(stop)))?.map_err(errors::raise)
    }

    fn tally(&self, py: Python<'_>, runs: usize) -> PyResult<Experiment> {
        if runs == 0 {
            return Err(bad_value("at least one run is needed"));
        }
        self.work(py, move |solver| solver.runs().take(runs).collect())
    }
}

/// A solver as its knobs are set, and the keywords that would set them again.
struct Knobs<'py> {
    solver: Solver<'static>,
    keywords: Bound<'py, PyDict>,
}

impl<'py> Knobs<'py> {
    fn turn<T: Clone + IntoPyObject<'py>>(
        self,
        name: &str,
        value: Option<T>,
        set: impl FnOnce(Solver<'static>, T) -> Result<Solver<'static>, KnobError>,
    ) -> PyResult<Self> {
        let Some(value) = value else { return Ok(self) };
        self.keywords.set_item(name, value.clone())?;
        Ok(Self { solver: set(self.solver, value).map_err(bad_value)?, ..self })
    }
}

/// Return a list for each row, of what the cost would be if its queen moved to each square.
///
/// The cost is the number of attacking pairs. The board needs one queen in each row.
#[pyfunction]
pub fn move_costs(board: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<Option<u64>>>> {
    let Board(instance) = convert::board(board, Purpose::Show)?;
    let n = instance.size();
    if n > MAX_SIZE_OF_COSTS {
        return Err(bad_value(format!("a table of costs goes up to n = {MAX_SIZE_OF_COSTS}")));
    }
    let state = State::try_from(&*instance).map_err(errors::raise)?;
    let row = |row| (0..n).map(|column| state.cost_after(Square::new(row, column))).collect();
    Ok((0..n).map(row).collect())
}
