//! Writing a bit matrix as the shifts that a programmer would know it by.

use super::matrix::BitMatrix;

/// The widest xorshift that is sought by name.
const MAX_XORSHIFT_BITS: usize = 64;

/// The matrix as a Galois or Fibonacci LFSR, stepped once or more, or as a three-step xorshift:
/// its name and its formula.
pub(super) fn named(matrix: &BitMatrix) -> Option<(&'static str, String)> {
    let bits = matrix.0.len();
    let mirror = |x: u128| x.reverse_bits() >> (128 - bits);
    let mirrored = BitMatrix(matrix.0.iter().rev().map(|&column| mirror(column)).collect());
    let top = bits - 1;
    let lfsr = (1..=bits).find_map(|steps| {
        let rule = (galois(matrix, steps)
            .map(|taps| format!("(x << 1) ^ ({taps:#X} if bit {top} of x is set)")))
        .or_else(|| {
            Some(format!(
                "(x >> 1) ^ ({:#X} if bit 0 of x is set)",
                mirror(galois(&mirrored, steps)?)
            ))
        })
        .map(|rule| ("Galois LFSR", rule))
        .or_else(|| {
            Some((
                "Fibonacci LFSR",
                format!("(x << 1) | parity(x & {:#X})", fibonacci(matrix, steps)?),
            ))
        })
        .or_else(|| {
            let taps = mirror(fibonacci(&mirrored, steps)?);
            Some(("Fibonacci LFSR", format!("(x >> 1) | parity(x & {taps:#X}) << {top}")))
        });
        let times = if steps == 1 { String::new() } else { format!(", {steps} times") };
        rule.map(|(name, rule)| (name, format!("x' = {rule}{times}: a {name}")))
    });
    lfsr.or_else(|| Some(("xorshift", xorshift(matrix)?)))
}

fn all_bits(matrix: &BitMatrix) -> u128 {
    u128::MAX >> (128 - matrix.0.len())
}

/// Whether `steps` applications of the linear `rule` are the matrix.
fn repeats(matrix: &BitMatrix, steps: usize, rule: impl Fn(u128) -> u128) -> bool {
    let image = |bit| (0..steps).fold(1_u128 << bit, |x, _| rule(x) & all_bits(matrix));
    matrix.0.iter().enumerate().all(|(bit, &column)| image(bit) == column)
}

/// The taps of a left-shifting Galois LFSR: what the bit that leaves on the last step turns into.
fn galois(matrix: &BitMatrix, steps: usize) -> Option<u128> {
    let bits = matrix.0.len();
    let taps = matrix.0[bits - steps];
    let rule = |x: u128| x << 1 ^ (taps * (x >> (bits - 1)));
    (taps != 0 && repeats(matrix, steps, rule)).then_some(taps)
}

/// The taps of a left-shifting Fibonacci LFSR: what the first bit to enter is made of.
fn fibonacci(matrix: &BitMatrix, steps: usize) -> Option<u128> {
    let taps = row(matrix, steps - 1);
    let rule = |x: u128| x << 1 | u128::from((x & taps).count_ones() & 1);
    (taps != 0 && repeats(matrix, steps, rule)).then_some(taps)
}

fn row(matrix: &BitMatrix, bit: usize) -> u128 {
    matrix.0.iter().rfold(0, |row, column| row << 1 | column >> bit & 1)
}

/// Shifts by `by` places, to the right if that is negative.
fn shift(x: u128, by: i32) -> u128 {
    if by < 0 { x >> -by } else { x << by }
}

fn show_shift(by: i32) -> String {
    match by {
        0 => "x".to_owned(),
        ..0 => format!("x >> {}", -by),
        _ => format!("x << {by}"),
    }
}

fn xorshift(matrix: &BitMatrix) -> Option<String> {
    let bits = Some(matrix.0.len()).filter(|&bits| bits <= MAX_XORSHIFT_BITS)? as i32;
    let step = |x: u128, by| (x ^ shift(x, by)) & all_bits(matrix);
    let amounts = || (1..bits).flat_map(|by| [by, -by]);
    // One dense value rules out nearly every triple.
    let probe = 0x9E37_79B9_7F4A_7C15 & all_bits(matrix);
    let image = matrix.apply(probe);
    let pairs = amounts().flat_map(|a| amounts().map(move |b| (a, b)));
    let triple = pairs.into_iter().find_map(|(a, b)| {
        let partial = step(step(probe, a), b);
        let fits = |&c: &i32| {
            step(partial, c) == image && repeats(matrix, 1, |x| [a, b, c].into_iter().fold(x, step))
        };
        amounts().find(fits).map(|c| [a, b, c])
    })?;
    let steps = triple.map(|by| format!("x ^= {}", show_shift(by)));
    Some(format!("x' = x after {}: an xorshift", steps.join("; ")))
}

/// Any matrix, as an XOR of masked shifts or, if that is shorter, bit by bit.
pub(super) fn plain(matrix: &BitMatrix) -> Vec<String> {
    let bits = matrix.0.len();
    let diagonal = |by: i32| {
        let columns = matrix.0.iter().enumerate();
        columns.fold(0, |mask, (bit, column)| mask | column & shift(1 << bit, by))
    };
    let diagonals =
        (1 - bits as i32..bits as i32).map(|by| (by, diagonal(by))).filter(|&(_, mask)| mask != 0);
    let terms = diagonals.enumerate().map(|(index, (by, mask))| {
        format!("{} ({}) & {mask:#X}", if index == 0 { "x' =" } else { "x' ^=" }, show_shift(by))
    });
    let lines: Vec<String> = terms.collect();
    if (1..=bits).contains(&lines.len()) {
        return lines;
    }
    (0..bits).map(|bit| format!("bit {bit} of x' = parity(x & {:#X})", row(matrix, bit))).collect()
}
