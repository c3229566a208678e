//! Prints the JSON Schema of each operation's reply. The page's scripts are type-checked against them.

fn main() {
    let schemas: serde_json::Map<_, _> = luckwright_api::operations()
        .chain(luckwright_api::page_operations())
        .map(|operation| (operation.name().to_owned(), operation.reply_schema()))
        .collect();
    println!("{}", serde_json::Value::Object(schemas));
}
