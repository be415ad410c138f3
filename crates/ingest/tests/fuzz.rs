//! A garbled file is refused, or else gives usable numbers. `RBFNET_FUZZ` sets the number of tries.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rbfnet_core::Seed;
use rbfnet_ingest::{Decoder, Format, LARGEST, Reading, Recipe};

const FILES: [(Option<Format>, &str); 6] = [
    (
        None,
        "id,size,\"a, b\",when,y\n1,1.5,red,2024-01-31,yes\n2,,\"x\"\"y\",2024-02-01 10:00,no\n3,-2e-3,red,,no\n",
    ),
    (
        None,
        "Title\r\nsep=;\r\n\r\na;b;c;y\r\n1,5;12%;13/02/2024;1.234,5\r\n(2);€ 3;01/02/2024;7\r\nTotal;;;8\r\n",
    ),
    (None, "a\tb\ty\nTRUE\tNA\t1\nfalse\t3\t2\n"),
    (
        None,
        "@relation r\n@attribute 'a b' real\n@attribute c {x,'y z'}\n@attribute d date\n@attribute y {1,3}\n@data\n1,x,2020-01-01,1\n{0 2,1 'y z',3 3}\n?,x,?,3\n",
    ),
    (Some(Format::Tsoulos), "2\n2\n1.5 2 3.000\n-4 0.5 1.000\n"),
    (Some(Format::CsvNoHeader), "1|2|a\n3|4|b\n"),
];
const PIECES: [&[u8]; 24] = [
    b"\"",
    b"'",
    b"\n",
    b"\r",
    b",",
    b";",
    b" ",
    b"{",
    b"}",
    b"@data\n",
    b"@attribute",
    b"-",
    b".",
    b"e999",
    b"99999999999999999999",
    b"\\",
    b"%",
    b"\0",
    b"\xff\xfe",
    b"\xc3",
    "é".as_bytes(),
    "−".as_bytes(),
    b"+01",
    b":",
];

#[test]
fn no_text_causes_a_panic_or_an_infinity() {
    let (mut rng, mut read) = (Seed(1).rng(), 0);
    for _ in 0..std::env::var("RBFNET_FUZZ").map_or(30_000, |tries| tries.parse().unwrap()) {
        let &(format, text) = FILES.choose(&mut rng).unwrap();
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..=4) {
            let at = rng.random_range(0..=bytes.len());
            let (cut, from) =
                (at..bytes.len().min(at + rng.random_range(0..4)), rng.random_range(0..text.len()));
            let piece = if rng.random() {
                PIECES.choose(&mut rng).unwrap()
            } else {
                &text.as_bytes()[from..text.len().min(from + rng.random_range(0..12))]
            };
            bytes.splice(cut, piece.iter().copied());
        }
        let outcome = std::panic::catch_unwind(|| {
            let table =
                Reading { format, sheet: None }.of("data", &bytes[..]).ok()?.whole().ok()?;
            let data = Recipe::default().apply(&table).ok()?;
            let again =
                Decoder::new(&data.input_names, &data.kinds).rows(&table).unwrap_or_default();
            Some(data.x.iter().chain(&again).all(|value| value.is_nan() || value.abs() <= LARGEST))
        });
        assert!(matches!(outcome, Ok(None | Some(true))), "{:?}", String::from_utf8_lossy(&bytes));
        read += usize::from(matches!(outcome, Ok(Some(_))));
    }
    assert!(read > 1000);
}
