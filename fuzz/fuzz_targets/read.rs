//! No text makes a reader panic, and every board that is read can be checked, written and read back.
#![no_main]

use queenside::{
    Base, BoardReader, BoardWriter, Diagonals, Format, InputFormat, Instance, Meaning, Purpose,
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, text)) = data.split_first() else { return };
    let purpose = [Purpose::Verify, Purpose::Show, Purpose::Complete, Purpose::Verify]
        [usize::from(flags % 4)];
    let reader = BoardReader::new(text, purpose).diagonals(Diagonals::All);
    let reader = match flags / 4 % 16 {
        0 => reader.format(InputFormat::Drawing),
        1 => reader.format(InputFormat::Numbers),
        2 => reader.format(InputFormat::Squares),
        3 => reader.format(InputFormat::Fen),
        4 => reader.format(InputFormat::Keys),
        5 => reader.format(InputFormat::Asp),
        6 => reader.base(Base::One),
        7 => reader.size(usize::from(flags / 64) * 4),
        8 if flags < 128 => reader.format(InputFormat::Pairs),
        8 => reader.format(InputFormat::Sat),
        9 => reader.header(flags < 128),
        10 => reader.transpose(true).strict(flags < 128),
        11 => {
            reader.mark('*', Meaning::Blocked).mark('2', Meaning::Queen).mark('=', Meaning::Empty)
        }
        _ => reader,
    };
    for (_, board) in reader.flatten().filter(|(_, board)| (1..=30).contains(&board.size())).take(4)
    {
        let verdict = board.verify().unwrap();
        let queens: Vec<_> = board.queens().collect();
        let pairs = queens
            .iter()
            .flat_map(|a| queens.iter().filter(move |&b| a < b && a.line_to(*b).is_some()));
        assert_eq!(verdict.attacking_pairs(), pairs.count() as u128);
        [Format::Grid, Format::Rows, Format::Leetcode]
            .into_iter()
            .for_each(|format| read_back(&board, format));
    }
});

fn read_back(board: &Instance, format: Format) {
    let mut writer = BoardWriter::new(Vec::new(), format);
    if writer.write_instance(board).is_ok() {
        let text = writer.finish().unwrap();
        let (_, again) = BoardReader::new(&text[..], Purpose::Show).next().unwrap().unwrap();
        assert!(again.size() == board.size() && again.queens().eq(board.queens()));
    }
}
