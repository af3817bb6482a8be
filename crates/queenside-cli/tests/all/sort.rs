//! `sort`: exact order, and files as people save and type them.

use crate::common::{run, run_on};

/// The lines printed, joined by spaces.
#[track_caller]
fn sorted(flags: &str, input: impl AsRef<[u8]>) -> String {
    let (code, stdout, stderr) = run_on(&format!("sort {flags}"), input);
    assert!(code == Some(0) && stderr.lines().all(|line| line.starts_with("note: ")), "{stderr}");
    assert!(stdout.is_empty() || stdout.ends_with('\n'));
    stdout.split_terminator('\n').collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(flags: &str, input: impl AsRef<[u8]>, line: usize, cause: &str) {
    let (code, stdout, stderr) = run_on(&format!("sort {flags}"), input);
    assert_eq!((code, stdout.as_str()), (Some(2), ""), "{stderr}");
    assert!(
        stderr.contains(&format!("standard input:{line}: ")) && stderr.contains(cause),
        "{stderr}"
    );
}

#[test]
fn inputs_that_broke_other_sorts() {
    assert_eq!(sorted("", "0.5\n2e-3\n"), "2e-3 0.5");
    assert_eq!(sorted("", "0\n-1e-4000\n"), "-1e-4000 0");
    assert_eq!(sorted("", "7\n7\n7\n"), "7 7 7");
    assert_eq!([sorted("", ""), sorted("--header", "\n \n"), sorted("", "[]")], ["", "", ""]);
}

#[test]
fn order_is_by_exact_value() {
    let ascending = "-inf -1e999999999999999999999 -2e400 -1e400 -0.10000000000000000001 -0.1 -1e-400 0 1e-4001 1e-4000 \
        5e-324 0.1 0.10000000000000000001 9007199254740992 9007199254740993 1e400 10.1e399 1e999999999999999999999 Infinity";
    let descending = ascending.split(' ').rev().collect::<Vec<_>>().join(" ");
    assert_eq!(sorted("", descending.replace(' ', "\n")), ascending);
    assert_eq!(sorted("--reverse", ascending.replace(' ', "\n")), descending);

    let five = format!("0.{}5e700001", "0".repeat(700_000));
    assert!(sorted("", format!("6\n{five}\n4\n")) == format!("4 {five} 6"));
}

#[test]
fn equal_values_keep_their_order_and_their_spelling() {
    let input = "0.50\n0\n+.5\n-0.0\n5E-1\n0e9\n0.99999999999999999999\n0.9999999999999999\n";
    for algorithm in ["tuned", "textbook"] {
        let sorted = |flags| sorted(&format!("--algorithm {algorithm} {flags}"), input);
        assert_eq!(
            sorted(""),
            "0 -0.0 0e9 0.50 +.5 5E-1 0.9999999999999999 0.99999999999999999999"
        );
        assert_eq!(
            sorted("--reverse"),
            "0.99999999999999999999 0.9999999999999999 0.50 +.5 5E-1 0 -0.0 0e9"
        );
    }
}

#[test]
fn full_width_digits_are_digits() {
    assert_eq!(sorted("", "１０\n９．５\n-３\n2\n"), "-３ 2 ９．５ １０");
    assert_eq!(sorted("", "［１０，９，２］\n"), "２ ９ １０");
}

#[test]
fn random_decimals_sort_as_their_integers_do() {
    let mut random = fastrand::Rng::with_seed(1);
    // In units of 1e-30. Most differ only in digits that no float holds.
    let mut number = || {
        let value = random.u128(..1000) * 10u128.pow(27)
            + random.u128(..20) * 10u128.pow(random.u32(..3) * 7);
        (
            value,
            [format!("0.{value:030}"), format!("{value}e-30"), format!("{value}00.0E-32")]
                [random.usize(..3)]
            .clone(),
        )
    };
    let numbers: Vec<_> = (0..50_000).map(|_| number()).collect();
    let joined = |numbers: &[(u128, String)], by| {
        numbers.iter().map(|number| number.1.as_str()).collect::<Vec<_>>().join(by)
    };
    for (flag, direction) in [("", 1), ("--reverse", -1)] {
        let mut expected = numbers.clone();
        expected.sort_by_key(|number| direction * number.0 as i128);
        for algorithm in ["tuned", "textbook"] {
            assert!(
                sorted(&format!("--algorithm {algorithm} {flag}"), joined(&numbers, "\n"))
                    == joined(&expected, " ")
            );
        }
    }
}

#[test]
fn files_as_people_save_them_sort_like_the_clean_one() {
    let utf16: Vec<_> =
        "\u{feff}10\r\n-2\r\n3.5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(sorted("-", utf16), "-2 3.5 10");
    let files = [
        "10\n-2\n3.5",
        "\u{feff}10\r\n-2\r\n3.5\r\n",
        "10\r-2\r3.5\r",
        "10\n\"\"\n-2\n3.5\n",
        "\n\n 10\t\n\n\u{a0}-2 \n   \n3.5\n\n",
        "10;;\n;;\n-2;;\n3.5,\n",
    ];
    let lists = [
        "10 -2 3.5",
        "10,-2,3.5\n",
        "10, -2, 3.5,",
        "10;-2; 3.5",
        "10\t-2\t3.5",
        " [10,-2,3.5]\r\n",
        "( 10 , -2 , 3.5 )",
        "{10 -2 3.5}",
    ];
    for input in files.into_iter().chain(lists) {
        assert_eq!(sorted("", input), "-2 3.5 10", "{input:?}");
        assert_eq!(
            sorted("", format!("Größe in m\r\n{}", input.replace('\u{feff}', ""))),
            "Größe in m -2 3.5 10",
            "{input:?}"
        );
    }
    assert_eq!(sorted("", "\"x\"\n\"2\"\n\u{2212}1\n"), "\"x\" \u{2212}1 \"2\"");
    assert_eq!(
        [sorted("", "[5,1]"), sorted("", "3,1,2"), sorted("", "329 457 120")],
        ["1 5", "1 2 3", "120 329 457"]
    );
}

#[test]
fn a_header_is_a_word_with_numbers_after_it_unless_a_flag_says() {
    assert_eq!(sorted("", "inf\n1\n"), "1 inf");
    assert_eq!(sorted("--reverse", "infant weight\n1\n2\n"), "infant weight 2 1");
    assert_eq!(sorted("--header", "2024\n3\n1\n"), "2024 1 3");
    assert_refused("--no-header", "value\n1\n", 1, "`value` is not a number");
    assert_refused("", "value\n", 1, "--header");
    assert_refused("", "# title\n1\n", 1, "--header");
    assert_refused("", "NaN\n1\n", 1, "`NaN`");
}

#[test]
fn a_decimal_comma_needs_its_flag() {
    assert_eq!(sorted("--decimal-comma", "2,5\n\"1,75\"\n-1e1\n"), "-1e1 \"1,75\" 2,5");
    assert_eq!(
        [sorted("--decimal-comma", "2,5; 1,5"), sorted("--decimal-comma", "2,5, 1,5")],
        ["1,5 2,5"; 2]
    );
    assert_refused("--decimal-comma", "2,5\n1.000\n", 2, "thousands");
    for input in
        ["1,5", "1,000", "1.234,5", "2,5 1,5", "[2,5; 1,5]", "[1,000]", "1,5e3", "1,5\n2,5\n"]
    {
        assert_refused("", input, 1, "--decimal-comma");
    }
    for grouped in ["1 000 000", "1 234", "12 345 678.5"] {
        assert_refused("", grouped, 1, "brackets");
    }
}

#[test]
fn the_advice_fits_the_fault() {
    for input in ["100,200,300", "1,234.5", "12,480", "12,480\n3\n"] {
        let stderr = run_on("sort", input).2;
        let (first_advice, _) = stderr.split_once("--decimal-comma").unwrap_or((&stderr, ""));
        assert!(first_advice.contains("thousands"), "{stderr}");
    }
    let (code, _, stderr) = run_on("sort", "1\nN/A\n2\n");
    assert!(code == Some(2) && stderr.contains(":2: ") && !stderr.contains("--header"), "{stderr}");
}

#[test]
fn a_guess_is_noted() {
    assert!(run_on("sort", "price\n2\n1\n").2.contains("`price` was taken as a header"));
    for (flags, input) in [("", "2\n1\n"), ("", "[1, 234]"), ("--header", "price\n2\n1\n")] {
        assert_eq!(run_on(&format!("sort {flags}"), input).2, "", "{input:?}");
    }
}

#[test]
fn lists_as_languages_print_them() {
    for input in [
        "[3, 1,\n 2]",
        "array([3, 1,\n       2], dtype=int32)",
        "[np.int64(3), np.int64(1), np.int64(2)]",
        "[1] 3 1\n[3] 2",
        "c(3, 1, 2)",
        "#(3 1 2)",
        "X = [3,1,2].",
        "ans =\n\n  Columns 1 through 2\n\n  3  1\n\n  Column 3\n\n  2\n",
        "0    3\n1    1\n2    2\ndtype: int64",
    ] {
        assert_eq!(sorted("", input), "1 2 3", "{input:?}");
    }
    assert_refused("", "[3 1 ... 2]", 1, "left a part out");
    assert_refused("", "[3, 1]\n[2, 0]\n", 2, "second list");
}

#[test]
fn a_bad_line_is_named_and_nothing_is_printed() {
    assert_refused("", "1\r\n\r\n2x\r\n3\r\n", 3, "`2x` is not a number");
    assert_refused("", "1\r2\r-nan\r", 3, "no place");
    assert_refused("", "value\n5\n3\n(7)\n", 4, "`(7)` is not a number");
    assert_refused("", "5\n3\n(7)\n", 3, "a negative number");
    assert_refused("", "5 3 (7)", 1, "a negative number");
    assert_refused("", "5\n[3, 4]\n", 2, "one pair of brackets");
    assert_refused("", "1 2\n3 4\n", 1, "one number a line");
    assert_refused("", "x,note\n3,checked\n", 2, "one number a line");
    assert_refused("", "a,b,c\n3,1,2\n", 2, "one number a line");
    assert_refused("", "\n[1, two]", 2, "`two`");
    assert_refused("", "1\n\u{1b}[2J\n", 2, "`\\u{1b}[2J`");
    assert_refused("", b"Gr\xf6\xdfe\n1\n", 1, "UTF-8");
    assert_refused("", format!("1\n1e{}\n", "9".repeat(31)), 2, "30 digits");
    assert_refused("", format!("1\n{}\n", "9".repeat(10_000_001)), 2, "longer than");
    for outside in ["1", "1.00000000000000000001", "-1e-4000", "inf", "-0.5"] {
        assert_refused("--algorithm textbook", format!("0.5\n{outside}\n"), 2, "[0, 1)");
    }
    let (code, _, stderr) = run("sort no-such-file.txt");
    assert!(code == Some(2) && stderr.contains("cannot read no-such-file.txt"), "{stderr}");
}

#[test]
#[cfg(unix)]
fn an_endless_word_is_refused_at_the_limit() {
    for command in ["sort /dev/zero", "sort --check /dev/zero"] {
        let (code, _, stderr) = run(command);
        assert!(code == Some(2) && stderr.contains("longer than 10000000"), "{stderr}");
    }
}

#[test]
fn stats_count_buckets_and_moves_on_stderr() {
    let (_, stdout, stderr) = run_on("sort --algorithm textbook --stats", "0.2 0.1 0.9");
    assert_eq!(
        [stdout, stderr],
        ["0.1\n0.2\n0.9\n", "values\tbuckets\n0\t1\n1\t1\n2\t1\nnumbers\t3\nmoves\t8\n"]
    );

    let input: String = (0..1000).map(|i| format!("{}\n", 1000 + i * 7 % 1000)).collect();
    let (_, stdout, stderr) = run_on("sort --stats", &input);
    assert_eq!(stdout, run_on("sort", &input).1);
    let rows = stderr.lines().filter_map(|line| line.split_once('\t'));
    let in_buckets: usize = rows
        .filter_map(|(size, buckets)| {
            Some(size.parse::<usize>().ok()? * buckets.parse::<usize>().ok()?)
        })
        .sum();
    assert_eq!(in_buckets, 1000);
}
