//! Feeds the service its messages in order, and writes what it sends.

use std::io::{self, BufRead, Write};

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc::unbounded_channel;
use tokio::task::JoinSet;
use tower_lsp::LspService;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

use super::frames;
use super::server::Server;

/// True if the editor sent `shutdown` before it left.
pub fn run(mut input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<bool> {
    // The reader never waits for the server, so an editor that is busy writing cannot deadlock it.
    let (sender, mut messages) = unbounded_channel();
    std::thread::spawn(move || {
        while frames::read(&mut input).is_ok_and(|message| sender.send(message).is_ok()) {}
    });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let (mut service, socket) = LspService::new(Server::new);
    let (mut outgoing, mut answers) = socket.split();
    let (mut waiting, mut is_shut_down) = (JoinSet::new(), false);
    let served = runtime.block_on(async {
        loop {
            let mut message = tokio::select! {
                biased;
                Some(request) = outgoing.next() => { write(&mut output, Some(request))?; continue }
                Some(response) = waiting.join_next() => { write(&mut output, response.ok().flatten())?; continue }
                message = messages.recv() => match message {
                    Some(Ok(message)) => message,
                    Some(Err(why)) => { write(&mut output, Some(refusal(Id::Null, Error::parse_error(), why)))?; continue }
                    None => return Ok(()),
                },
            };
            if message.get("method").is_none() && message.get("result").or(message.get("error")).is_some() {
                if let Ok(response) = serde_json::from_value(message) {
                    _ = answers.send(response).await;
                }
                continue;
            }
            mend(&mut message);
            let id = message.get("id").and_then(|id| serde_json::from_value(id.clone()).ok()).unwrap_or(Id::Null);
            let request: Request = match serde_json::from_value(message) {
                Ok(request) => request,
                Err(why) => { write(&mut output, Some(refusal(id, Error::invalid_request(), why.to_string())))?; continue }
            };
            match request.method() {
                "exit" => return Ok(()),
                method => is_shut_down |= method == "shutdown",
            }
            // A handler runs up to its first wait here and now, so edits are applied in order.
            let mut response = service.call(request).map(Result::unwrap_or_default);
            match tokio::task::unconstrained(&mut response).now_or_never() {
                Some(response) => write(&mut output, response)?,
                None => _ = waiting.spawn(response),
            }
        }
    });
    runtime.shutdown_background();
    served.or_else(
        |error: io::Error| {
            if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
        },
    )?;
    Ok(is_shut_down)
}

fn refusal(id: Id, error: Error, why: String) -> Response {
    Response::from_error(id, Error { message: format!("{}: {why}", error.message).into(), ..error })
}

/// Clients send what tower-lsp refuses: empty parameters where there are none, and positions that
/// are negative or huge.
fn mend(message: &mut Value) {
    // The specification calls this `diagnostics`, and lsp-types reads `diagnostic`.
    if let Some(Value::Object(workspace)) = message.pointer_mut("/params/capabilities/workspace")
        && let Some(diagnostics) = workspace.remove("diagnostics")
    {
        workspace.insert("diagnostic".to_owned(), diagnostics);
    }
    let method = message.get("method").and_then(Value::as_str);
    if matches!(method, Some("shutdown" | "exit")) {
        message.as_object_mut().map(|fields| fields.remove("params"));
    } else if let Some(Value::Array(changes)) = message.pointer_mut("/params/contentChanges") {
        for change in changes {
            for place in [
                "/range/start/line",
                "/range/start/character",
                "/range/end/line",
                "/range/end/character",
            ] {
                if let Some(number) = change.pointer_mut(place) {
                    *number = number.as_f64().map(|number| number as u32).into();
                }
            }
        }
    }
}

fn write(output: &mut impl Write, message: Option<impl Serialize>) -> io::Result<()> {
    let Some(message) = message else { return Ok(()) };
    let mut body = serde_json::to_vec(&message)?;
    // Standard output is line buffered, and would wake the editor twice for a frame without this.
    body.push(b'\n');
    let mut frame = format!("Content-Length: {}\r\n\r\n", body.len()).into_bytes();
    frame.extend(body);
    output.write_all(&frame)?;
    output.flush()
}
