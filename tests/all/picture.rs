//! Pictures are read back: where each mark of an SVG stands, and what the pixels of a PNG are.

use queenside::format::Base;
use queenside::picture::{Coordinates, PictureError};
use queenside::textbook::Search;
use queenside::textbook::local::{Experiment, Method, Solver};
use queenside::{Completer, Instance, Line, Picture, Square, Trace};

fn board(n: usize, queens: impl IntoIterator<Item = (usize, usize)>) -> Instance {
    let mut board = Instance::new(n).unwrap();
    for (row, column) in queens {
        board.add_queen(Square::new(row, column)).unwrap();
    }
    board
}

fn picture(board: Instance) -> Picture {
    Picture::new([board]).unwrap()
}

/// The middle of each use of a glyph, and the glyph's name.
fn stamps(svg: &str) -> impl Iterator<Item = (&str, [f64; 2])> {
    svg.lines().filter_map(|line| {
        let (name, matrix) = line.strip_prefix("<use xlink:href=\"#queenside-")?.split_once('"')?;
        let numbers: Vec<f64> =
            matrix.split(['(', ' ', ')']).filter_map(|word| word.parse().ok()).collect();
        Some((name, [4, 5].map(|at| numbers[at] + 50.0 * numbers[0])))
    })
}

fn count(svg: &str, glyph: &str) -> usize {
    stamps(svg).filter(|&(name, _)| name == glyph).count()
}

/// Where the board starts, and the side of a square. The board is the first path after the paper.
fn geometry(svg: &str, n: usize) -> ([f64; 2], f64) {
    let ground = svg.lines().find(|line| line.starts_with("<path")).unwrap();
    let numbers: Vec<f64> =
        ground.split(['L', ' ', ')']).filter_map(|word| word.parse().ok()).collect();
    (*numbers.last_chunk().unwrap(), numbers[1] / n as f64)
}

/// A line for each row, with the first letters of the glyphs on each square.
fn read(picture: &Picture, n: usize) -> Vec<String> {
    let svg = picture.to_svg().unwrap();
    let ([left, top], cell) = geometry(&svg, n);
    let mut squares = vec![vec![String::new(); n]; n];
    for (name, [x, y]) in stamps(&svg).filter(|(_, [x, y])| *x > left && *y > top) {
        squares[((y - top) / cell) as usize][((x - left) / cell) as usize] += &name[..1];
    }
    squares.iter_mut().flatten().filter(|marks| marks.is_empty()).for_each(|marks| *marks += ".");
    squares.iter().map(|row| row.join(" ")).collect()
}

#[test]
fn attacked_squares_are_those_of_the_textbook() {
    let picture = picture(board(4, [(0, 1)]));
    assert_eq!(read(&picture, 4), [". q . .", ". . . .", ". . . .", ". . . ."]);
    assert_eq!(read(&picture.attacks(true), 4), ["a q a a", "a a a .", ". a . a", ". a . ."]);
}

#[test]
fn given_queens_blocks_and_clashes_each_have_a_shape() {
    let mut given = board(5, [(0, 0), (4, 4)]);
    given.block(Square::new(1, 2)).unwrap();
    given.exclude(Line::AntiDiagonal, Square::new(3, 4)).unwrap();
    let answer = picture(board(5, [(0, 0), (1, 2), (2, 4), (3, 0)])).given(given);
    let expected = ["dcg . . . .", ". . cq . .", ". . . . q", "cq . . . b", ". . . b d"];
    assert_eq!(read(&answer, 5), expected);
}

#[test]
fn every_clashing_queen_is_ringed_however_many_there_are() {
    let diagonal = |n| picture(board(n, (0..n).map(|at| (at, at)))).to_svg().unwrap();
    assert_eq!(count(&diagonal(128), "clash"), 128);
    // In a plot, once for each patch that the diagonal crosses.
    assert_eq!(count(&diagonal(1000), "clashes"), 32);
    let pair = picture(board(50_000, [(9, 9), (40_000, 9)])).to_svg().unwrap();
    assert_eq!(count(&pair, "clashes"), 2);
}

#[test]
fn coordinates_start_at_the_base() {
    let digits = |base| -> String {
        let svg = picture(board(3, [])).base(base).to_svg().unwrap();
        stamps(&svg).map(|(name, _)| name).collect()
    };
    assert_eq!([digits(Base::Zero), digits(Base::One)], ["001122", "112233"]);
}

#[test]
fn a_large_board_is_dots_and_a_huge_one_a_density_with_its_key() {
    let svg = |n| picture(Instance::from(&queenside::find(n).unwrap().unwrap())).to_svg().unwrap();
    assert_eq!([128, 129, 4096, 4097].map(|n| count(&svg(n), "dot")), [0, 129, 4096, 0]);
    // A band of 16,384 rows runs through two cells.
    let huge = svg(1 << 20);
    let key: String = stamps(&huge).map(|(name, _)| name).collect();
    assert!(key.ends_with("queen81920") && huge.len() < 200_000, "{key}");
    assert_eq!(count(&huge, "clashes"), 0);
}

#[test]
fn a_png_has_its_queens_where_the_svg_has_them() {
    let solution = queenside::find(8).unwrap().unwrap();
    let picture = picture(Instance::from(&solution)).title("♛\0");
    let file = std::io::Cursor::new(picture.to_png().unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().utf8_text[0].get_text().unwrap(), "♛\u{fffd}");
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut pixels).unwrap().line_size;

    let ([left, top], cell) = geometry(&picture.to_svg().unwrap(), 8);
    let is_dark = |row, column| {
        let pixel = |start, at: usize| (2.0 * (start + (at as f64 + 0.55) * cell)) as usize;
        pixels[pixel(top, row) * line + 3 * pixel(left, column)] < 64
    };
    let squares = (0..64).map(|at| Square::new(at / 8, at % 8));
    assert!(squares.filter(|at| is_dark(at.row(), at.column())).eq(solution.queens()));
}

#[test]
fn a_sheet_takes_boards_of_any_sizes() {
    let sizes = [0, 1, 8, 129, 5000];
    let sheet = Picture::new(sizes.map(|n| board(n, (0..n.min(1)).map(|at| (at, at))))).unwrap();
    let svg = sheet.to_svg().unwrap();
    assert_eq!((count(&svg, "queen"), count(&svg, "dot")), (2 + 1, 1));
    for picture in [sheet, picture(board(0, []))] {
        assert!(picture.to_png().unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let refusal = |picture: Picture| picture.to_svg().unwrap_err().to_string();
    assert_eq!(Picture::new([]).unwrap_err(), PictureError::NoBoard);
    for (n, limit) in [(8, 1000), (50, 100), (1000, 15)] {
        assert!(Picture::new(vec![board(n, []); limit]).is_ok());
        let endless = Picture::new(std::iter::repeat(board(n, []))).unwrap_err();
        assert_eq!(endless.to_string(), format!("a sheet holds up to {limit} boards of size {n}"));
    }
    let mut large = board(129, []);
    assert!(refusal(picture(large.clone()).attacks(true)).starts_with("attacked squares"));
    assert!(refusal(picture(large.clone()).given(large.clone())).starts_with("given queens"));
    assert!(refusal(picture(board(4, [])).given(large.clone())).contains("instance's is 129"));
    large.block(Square::new(0, 0)).unwrap();
    assert_eq!(refusal(picture(large)), "blocked squares are drawn up to n = 128");
}

#[test]
fn a_trace_has_a_step_for_each_event_and_stays_under_a_megabyte() {
    for &search in Search::ALL {
        let mut events = 0;
        let _ = search
            .run(4, |_| {
                events += 1;
                std::ops::ControlFlow::<()>::Continue(())
            })
            .unwrap();
        assert_eq!(Trace::new(4, search).unwrap().steps(), events);
    }
    for (n, is_complete) in [(8, true), (9, true), (10, false), (64, false)] {
        let trace = Trace::new(n, Search::Arrays).unwrap();
        assert_eq!(trace.is_complete(), is_complete);
        assert!(trace.to_html().len() < 1_000_000);
    }
}

#[test]
fn a_trace_of_a_local_search_has_its_start_and_every_step() {
    for &method in Method::ALL {
        let solver = Solver::new(8, method).unwrap().seed(5);
        let (run, trace) = (solver.run().unwrap(), Trace::local(&solver).unwrap());
        assert_eq!(trace.steps() as u64, 1 + run.steps() + run.restarts(), "{method}");
        assert!(trace.is_complete());
    }
    let long = Trace::local(&Solver::new(64, Method::Genetic).unwrap().mutation(0.0).unwrap());
    let long = long.unwrap();
    assert!(!long.is_complete() && long.to_html().len() < 1_000_000);
    let too_large = Trace::local(&Solver::new(65, Method::Annealing).unwrap()).unwrap_err();
    assert_eq!(too_large.to_string(), "a trace goes up to n = 64");
}

#[test]
fn chess_coordinates_are_on_every_board_of_a_sheet() {
    let labels = |picture: Picture| -> String {
        let svg = picture.coordinates(Coordinates::Chess).to_svg().unwrap();
        stamps(&svg).map(|(name, _)| name).collect()
    };
    assert_eq!(labels(picture(board(3, []))), "a3b2c1");
    assert_eq!(labels(Picture::new(vec![board(2, []); 2]).unwrap()), "1a2b12a2b1");
    assert!(labels(picture(board(26, []))).ends_with("y2z1"));
    let refusal = picture(board(27, [])).coordinates(Coordinates::Chess).to_svg().unwrap_err();
    assert_eq!(refusal.to_string(), "chess coordinates are drawn up to n = 26");
}

#[test]
fn costs_stand_on_their_squares_and_the_best_moves_are_framed() {
    // Of the 6 pairs on the diagonal, a move takes away 3 and adds 1 or 2.
    let diagonal = picture(board(4, (0..4).map(|at| (at, at)))).costs(true);
    assert_eq!(read(&diagonal, 4), ["q b4 5 b4", "b4 q b4 5", "5 b4 q b4", "b4 5 b4 q"]);
    let solved = picture(board(4, [(0, 1), (1, 3), (2, 0), (3, 2)])).costs(true);
    assert_eq!(count(&solved.to_svg().unwrap(), "best"), 0);

    assert_eq!(picture(board(4, [(0, 1)])).costs(true).to_svg(), Err(PictureError::NotAState));
    let many = Picture::new(vec![board(8, (0..8).map(|at| (at, at))); 1000]).unwrap();
    assert!(matches!(many.costs(true).to_svg(), Err(PictureError::TooManyBoards { .. })));
}

#[test]
fn a_search_tree_has_a_board_for_each_node_and_a_verdict_on_each_leaf() {
    for &search in &Search::ALL[1..] {
        let svg = Picture::search_tree(4, search).unwrap().to_svg().unwrap();
        // Every node but the root has its newest queen on a disc.
        assert_eq!(["disc", "solved", "stuck"].map(|name| count(&svg, name)), [16, 2, 4]);
        assert!(Picture::search_tree(7, search).is_ok());
    }
    for (n, search) in [(8, Search::Dlx), (4, Search::Naive), (9, Search::Naive), (99, Search::Mrv)]
    {
        assert!(matches!(Picture::search_tree(n, search), Err(PictureError::TreeTooLarge { .. })));
    }
    for (n, search) in
        [(0, Search::Naive), (1, Search::Naive), (2, Search::Naive), (3, Search::Arrays)]
    {
        assert!(Picture::search_tree(n, search).unwrap().to_png().is_ok());
    }
    assert!(Picture::search_tree(3, Search::Naive).unwrap().to_svg().is_ok());
}

#[test]
fn a_plot_ends_each_of_the_first_runs_at_its_last_step_and_cost() {
    let solver = Solver::new(8, Method::HillClimbing).unwrap();
    let runs: Vec<_> = solver.runs().take(50).map(Result::unwrap).collect();
    let svg = Picture::cost_plot(&runs.iter().cloned().collect()).to_svg().unwrap();
    let ends = |glyph| stamps(&svg).filter(move |(name, _)| *name == glyph).map(|(_, at)| at);
    let (solved, stuck): (Vec<_>, Vec<_>) =
        runs[..20].iter().partition(|run| run.solution().is_some());
    // The key has one of each, which comes last.
    assert_eq!(
        [ends("solved").count(), ends("stuck").count()],
        [solved.len() + 1, stuck.len() + 1]
    );
    let marks: Vec<_> = stuck.iter().zip(ends("stuck")).collect();
    for pair in marks.windows(2) {
        let [(one, [x1, y1]), (other, [x2, y2])] = pair else { unreachable!() };
        assert_eq!(one.steps().cmp(&other.steps()), x1.total_cmp(x2));
        assert_eq!(one.state().cost().cmp(&other.state().cost()), y2.total_cmp(y1));
    }
    assert!(Picture::cost_plot(&Experiment::default()).to_png().is_ok());
}

fn reason_for(board: &Instance) -> queenside::Reason {
    Completer::new(board).find_with_report().unwrap().reason().unwrap().clone()
}

#[test]
fn a_reason_shows_its_forced_queens_and_says_itself_in_the_title() {
    let given = board(8, [(0, 0), (1, 2), (2, 4)]);
    let reason = reason_for(&given);
    let svg = Picture::impossible(&given, &reason).unwrap().to_svg().unwrap();
    assert!(svg.contains(&format!("<title>No completion: {reason}</title>")));
    // The key has one more of each.
    let queens = [count(&svg, "given") - 1, count(&svg, "queen") - 1];
    assert_eq!(queens, [3, reason.forced_queens().len()]);
    assert!(reason.forced_queens().len() > 0);

    let refusal = |n| Picture::impossible(&board(n, []), &reason).unwrap_err().to_string();
    assert_eq!(refusal(4), "this reason is about another board");
    assert_eq!(refusal(129), "reasons are drawn up to n = 128");
}

#[test]
fn each_case_has_a_board_whose_caption_follows_the_coordinates() {
    let given = board(8, [(0, 6), (4, 1)]);
    let picture = Picture::impossible(&given, &reason_for(&given)).unwrap();
    let lettering = |picture: Picture| -> String {
        let svg = picture.to_svg().unwrap();
        // The start, two cases that split again, five dead ends, and the key.
        assert_eq!(count(&svg, "given"), 2 * (1 + 2 + 5) + 1);
        stamps(&svg).map(|(name, _)| name).filter(|name| name.len() == 1).collect()
    };
    let case = |row, column| format!("row{row}musttakequeen3column{column}hasnofreesquare");
    let tried = "tryqueen2onrow1column0";
    assert!(lettering(picture.clone()).contains(&format!("{tried}{}", case(6, '3'))));
    assert!(lettering(picture.clone().base(queenside::format::Base::One)).contains(&case(7, '4')));
    assert!(lettering(picture.coordinates(Coordinates::Chess)).contains(&case(2, 'd')));
}

#[test]
fn a_count_is_drawn_with_a_stroke_on_each_scarce_line_and_both_totals() {
    let mut confined = board(10, []);
    for (row, column) in (0..4).flat_map(|row| (3..10).map(move |column| (row, column))) {
        confined.block(Square::new(row, column)).unwrap();
    }
    let svg = Picture::impossible(&confined, &reason_for(&confined)).unwrap().to_svg().unwrap();
    // Four yellow rows and three green columns; the key has one more of each.
    assert_eq!(["#ffe480", "#17693a"].map(|colour| svg.matches(colour).count()), [4 + 1, 3 + 1]);
    let lettering: String =
        stamps(&svg).map(|(name, _)| name).filter(|name| name.len() == 1).collect();
    assert!(lettering.starts_with("4muststandintheframes3atmostfitonthestrokes"), "{lettering}");
}
