//! What the exact search needs to know of the board below a stack of queens.
//!
//! A walk keeps the stack and chooses the order. Its *state* answers two questions: which line to
//! branch on, and which squares of that line are free. `lanes` and `lists` both implement it.

/// What a search does next.
pub(super) enum Next {
    /// A needy line has no free square.
    Dead,
    /// No line is needy.
    Solved,
    Branch(Choices),
}

/// The free squares of one needy line that are still to be tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Choices {
    pub line: u32,
    /// How many there are.
    pub left: u32,
    /// Which they are, in a form that is the state's own affair.
    pub cursor: u64,
}

/// The free squares under each depth of a stack of queens. A square is its index in the cover.
///
/// A call with a `depth` means the board with the first so many queens of the stack, and may forget
/// the queens after them.
pub(super) trait State {
    /// Adds a queen, if one is given, and chooses a line to branch on.
    fn step(&mut self, depth: usize, queen: Option<u32>) -> Next;

    /// All free squares of a needy line.
    fn choices(&mut self, depth: usize, line: usize) -> Choices;

    /// Takes the first of the choices, which were made at this depth and have one left.
    fn take_choice(&mut self, depth: usize, choices: &mut Choices) -> u32;
}
