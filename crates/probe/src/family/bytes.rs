//! A state's bytes, as numbers and in words.

use crate::Address;

/// All the bytes as one number, the first lowest.
pub(super) fn number(state: &[u8]) -> u128 {
    state.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte))
}

pub(super) fn bytes(number: u128, width: usize) -> Vec<u8> {
    number.to_le_bytes()[..width].to_vec()
}

pub(super) fn show_state(addresses: &[u32], bytes: &[u8]) -> String {
    let cells =
        addresses.iter().zip(bytes).map(|(&at, byte)| format!("{} = ${byte:02X}", Address(at)));
    cells.collect::<Vec<_>>().join(", ")
}

/// The number whose bytes, lowest first, lie at `positions` of `state`.
pub(super) fn pack(positions: &[usize], state: &[u8]) -> u128 {
    positions.iter().rfold(0, |number, &position| number << 8 | u128::from(state[position]))
}

pub(super) fn unpack(positions: &[usize], number: u128) -> Vec<u8> {
    let mut state = vec![0; positions.len()];
    for (&position, byte) in positions.iter().zip(number.to_le_bytes()) {
        state[position] = byte;
    }
    state
}

/// Says which bytes make up `name`, given their addresses from the lowest byte up.
pub(super) fn define(name: &str, addresses: &[u32]) -> String {
    let bytes: Vec<String> = addresses.iter().rev().map(|&at| Address(at).to_string()).collect();
    match &bytes[..] {
        [byte] => format!("{name} = the byte at {byte}"),
        _ => format!("{name} = the bytes at {}, high to low", bytes.join(" ")),
    }
}

/// The ways in which programs lay out a number of `length` bytes, the usual ones first.
pub(super) fn byte_orders(length: usize) -> Vec<Vec<usize>> {
    let rising: Vec<usize> = (0..length).collect();
    let mut orders = vec![rising.clone()];
    if length > 1 {
        orders.push(rising.into_iter().rev().collect());
    }
    if length <= 4 {
        let digits =
            |code: usize| (0..length).map(|at| code / length.pow(at as u32) % length).collect();
        for order in (0..length.pow(length as u32)).map::<Vec<usize>, _>(digits) {
            if (0..length).all(|position| order.contains(&position)) && !orders.contains(&order) {
                orders.push(order);
            }
        }
    } else if length.is_multiple_of(2) {
        orders.extend([0, 1].map(|end| orders[end].iter().map(|position| position ^ 1).collect()));
    }
    orders
}

/// Calls the bytes at `addresses` s0, s1 and so on.
pub(super) fn name_bytes(addresses: &[u32]) -> String {
    let last = addresses.len() - 1;
    let places = if addresses[last] - addresses[0] == last as u32 {
        format!("{} to {}", Address(addresses[0]), Address(addresses[last]))
    } else {
        addresses.iter().map(|&at| Address(at).to_string()).collect::<Vec<_>>().join(" ")
    };
    format!("s0 to s{last} = the bytes at {places}; all sums are mod 256")
}
