//! Changes to a request that follow its schema. Changes to its text seldom leave it JSON.

use fastrand::Rng;
use serde_json::{Map, Value};

const MAX_DEPTH: usize = 8;
const EDGES: [i64; 15] =
    [0, 1, 2, 3, 4, 6, 16, 60, 100, 127, 255, 256, 4096, 0xFFFF, u32::MAX as i64];
#[rustfmt::skip]
const WORDS: [&str; 16] = [
    "", "a", "x", "0x10", "0x10:2", "unknown", "Newt x2", "Toad", "preemptive", "party first",
    "é×", "healing", "retail-cfb7-03", "%100<25", "ffffffffffffffffffffffffff", "0",
];

/// Changes one value of `request`, or adds or removes one.
pub fn mutate(request: &mut Value, schema: &Value, seed: u32) {
    Mutator { root: schema, rng: Rng::with_seed(seed.into()) }.change(request, schema);
}

struct Mutator<'a> {
    root: &'a Value,
    rng: Rng,
}

impl<'a> Mutator<'a> {
    /// Follows references, and takes one of any alternatives.
    fn resolve(&mut self, schema: &'a Value) -> &'a Value {
        let referred = schema["$ref"].as_str().and_then(|path| self.root.pointer(&path[1..]));
        let choices = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
        let chosen = choices.and_then(|all| self.rng.choice(all));
        referred.or(chosen).map_or(schema, |inner| self.resolve(inner))
    }

    fn change(&mut self, value: &mut Value, schema: &'a Value) {
        let schema = self.resolve(schema);
        match value {
            Value::Object(keys) => self.change_keys(keys, schema),
            Value::Array(items) if !items.is_empty() => {
                let at = self.rng.usize(..items.len());
                match self.rng.u8(..8) {
                    0 => drop(items.remove(at)),
                    1 => items.push(items[at].clone()),
                    2 => items.insert(at, self.invent(&schema["items"], 0)),
                    _ => self.change(&mut items[at], &schema["items"]),
                }
            }
            _ => *value = self.invent(schema, 0),
        }
    }

    fn change_keys(&mut self, keys: &mut Map<String, Value>, schema: &'a Value) {
        let own = self.rng.choice(keys.keys()).cloned();
        let known = schema["properties"].as_object().and_then(|known| self.rng.choice(known));
        match (self.rng.u8(..8), own, known) {
            (0, Some(key), _) => drop(keys.remove(&key)),
            (1..5, Some(key), _) => self.change(&mut keys[&key], &schema["properties"][&key]),
            (.., Some((key, inner))) => drop(keys.insert(key.clone(), self.invent(inner, 0))),
            _ => drop(keys.insert(self.word().into(), self.invent(&Value::Null, 0))),
        }
    }

    fn invent(&mut self, schema: &'a Value, depth: usize) -> Value {
        let schema = self.resolve(schema);
        let listed = schema["enum"].as_array().and_then(|all| self.rng.choice(all));
        if let Some(fixed) = listed.or(schema.get("const")) {
            return fixed.clone();
        }
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            _ if depth > MAX_DEPTH => Value::Null,
            Some("object") => {
                let required = schema["required"].as_array().into_iter().flatten();
                let entry = |key| (key, self.invent(&schema["properties"][key], depth + 1));
                required.filter_map(Value::as_str).map(entry).collect()
            }
            Some("array") => {
                (0..self.rng.u8(..7)).map(|_| self.invent(&schema["items"], depth + 1)).collect()
            }
            Some("boolean") => self.rng.bool().into(),
            Some("number") => [0.0, 1.0, 1e-320, 1e308, self.rng.f64()][self.rng.usize(..5)].into(),
            Some("integer") => self.integer(schema),
            None if self.rng.bool() => self.integer(schema),
            _ => self.word().into(),
        }
    }

    fn integer(&mut self, schema: &Value) -> Value {
        match self.rng.u8(..16) {
            0 | 1 => schema.get("maximum").cloned().unwrap_or(u64::MAX.into()),
            2 => [-1, i16::MIN.into(), i32::MIN, i32::MAX][self.rng.usize(..4)].into(),
            3..8 => self.rng.u8(..).into(),
            _ => EDGES[self.rng.usize(..EDGES.len())].into(),
        }
    }

    fn word(&mut self) -> &'static str {
        WORDS[self.rng.usize(..WORDS.len())]
    }
}
