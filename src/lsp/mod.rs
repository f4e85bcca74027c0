//! The language server. Only this layer knows the protocol, tower-lsp or tokio.

mod actions;
mod analysis;
mod commands;
mod configuration;
mod diagnostics;
mod editor;
pub mod frames;
mod hover;
mod position;
mod progress;
mod server;
mod session;
mod transport;
mod typing;
mod watch;
mod worker;

use std::io::{BufReader, stdin, stdout};

/// Serves on standard input and output until the editor leaves. True if it shut the server down first.
pub fn serve(editor_process: Option<u32>) -> std::io::Result<bool> {
    editor_process.into_iter().for_each(editor::exit_with);
    transport::run(BufReader::with_capacity(1 << 16, stdin()), stdout())
}

#[cfg(test)]
mod tests;
