//! Servers on loopback that speak as RetroArch's network-control page and QUsb2Snes's
//! `docs/Protocol.md` say. Both panic on any command that is not a read.
#![allow(dead_code)] // The command line's tests share this file, and use a part of it.

use std::net::{TcpListener, TcpStream, UdpSocket};
use std::thread;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// What a core answers to one command. Only some cores have a memory map.
pub(crate) fn core_reply(command: &str, ram: &[u8], has_map: bool) -> String {
    let [verb, address, count] = command.split(' ').collect::<Vec<_>>()[..] else {
        panic!("not a read: {command}")
    };
    let address = usize::from_str_radix(address, 16).unwrap();
    let count: usize = count.parse().unwrap();
    assert!(count <= 2048);
    let offset = match verb {
        "READ_CORE_MEMORY" if has_map => address - 0x7E_0000,
        "READ_CORE_MEMORY" => return format!("{verb} {address:x} -1 no memory map defined\n"),
        "READ_CORE_RAM" => address,
        _ => panic!("not a read: {command}"),
    };
    let bytes = ram.get(offset..offset + count);
    let hex = bytes.map(|bytes| bytes.iter().map(|byte| format!(" {byte:02X}")).collect());
    format!("{verb} {address:x}{}\n", hex.unwrap_or(" -1".to_owned()))
}

/// Sends the datagrams that `replies` gives for each command. Gives the address.
pub(crate) fn retroarch(mut replies: impl FnMut(&str) -> Vec<String> + Send + 'static) -> String {
    udp(move |datagram| datagram.lines().flat_map(&mut replies).collect())
}

/// As `retroarch`, for each datagram of commands.
pub(crate) fn udp(mut replies: impl FnMut(&str) -> Vec<String> + Send + 'static) -> String {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let mut buffer = [0; 1024];
        loop {
            // On Windows, a reply to a port that has closed comes back as an error here.
            let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
            for reply in replies(str::from_utf8(&buffer[..length]).unwrap()) {
                socket.send_to(reply.as_bytes(), from).ok();
            }
        }
    });
    address
}

/// Serves usb2snes. `read` is given the device, an offset in work RAM and a size; `None` hangs up.
/// Gives the URL.
pub(crate) fn sni(
    devices: &'static [&str],
    mut read: impl FnMut(&str, usize, usize) -> Option<Vec<u8>> + Send + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            stream.set_nodelay(true).unwrap();
            tungstenite::accept(stream)
                .ok()
                .and_then(|socket| converse(socket, devices, &mut read));
        }
    });
    url
}

fn converse(
    mut socket: WebSocket<TcpStream>,
    devices: &[&str],
    read: &mut impl FnMut(&str, usize, usize) -> Option<Vec<u8>>,
) -> Option<()> {
    let results = |list: &[&str]| Message::text(json!({ "Results": list }).to_string());
    let mut attached = None;
    loop {
        let request: Value = serde_json::from_str(socket.read().ok()?.to_text().ok()?).ok()?;
        assert_eq!(request["Space"], "SNES");
        let operand = |position: usize| request["Operands"][position].as_str().unwrap();
        let hex = |position| usize::from_str_radix(operand(position), 16).unwrap();
        match request["Opcode"].as_str().unwrap() {
            "DeviceList" => socket.send(results(devices)).ok()?,
            "Attach" => attached = Some(*devices.iter().find(|&&name| name == operand(0))?),
            "Name" => {}
            "Info" => socket.send(results(&["1.11.0", attached?, "/game.sfc"])).ok()?,
            "GetAddress" => {
                for piece in read(attached?, hex(0) - 0xF5_0000, hex(1))?.chunks(1024) {
                    socket.send(Message::binary(piece.to_vec())).ok()?;
                }
            }
            other => panic!("not a read: {other}"),
        }
    }
}
