//! Downloads a transformer. Nothing else in the program touches the network.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use ureq::tls::{RootCerts, TlsConfig};

use super::catalogue::{FILES, Pinned, models_folder, variable};

const HUB: &str = "https://huggingface.co";
const TIMEOUT_SECONDS: u64 = 30;

/// The files are downloaded under no name, so an interrupted download leaves nothing behind.
/// The model's folder appears in one step, once all of them are verified.
pub fn install(model: &Pinned, progress: &ProgressBar) -> Result<()> {
    let is_on = |name| {
        variable(name).is_some_and(|value| {
            ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str())
        })
    };
    ensure!(!is_on("HF_HUB_OFFLINE"), "HF_HUB_OFFLINE is set, so nothing is downloaded");
    let parent = models_folder()?;
    fs::create_dir_all(&parent).with_context(|| format!("cannot make {}", parent.display()))?;
    let (agent, hub) = (agent(), variable("HF_ENDPOINT").unwrap_or_else(|| HUB.to_owned()));
    let mut files = Vec::new();
    for (index, name) in FILES.into_iter().enumerate() {
        let url = format!(
            "{}/{}/resolve/{}/{name}",
            hub.trim_end_matches('/'),
            model.name,
            model.revision
        );
        let download = || {
            let mut request = agent.get(&url);
            if let Some(token) =
                variable("HF_TOKEN").filter(|_| !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
            {
                request = request.header("Authorization", format!("Bearer {token}"));
            }
            let mut body = progress
                .wrap_read(request.call()?.into_body().into_reader())
                .take(model.files[index].0 + 1);
            let mut file = tempfile::tempfile_in(&parent)?;
            io::copy(&mut body, &mut file)?;
            file.rewind()?;
            model.verify(index, &file)?;
            anyhow::Ok(file)
        };
        files
            .push(download().with_context(|| format!("cannot download {name} of {}", model.name))?);
    }
    let draft = tempfile::Builder::new().prefix(".draft-").tempdir_in(&parent)?;
    for (name, mut file) in FILES.into_iter().zip(files) {
        let mut copy = File::create(draft.path().join(name))?;
        file.rewind()?;
        io::copy(&mut file, &mut copy)
            .and_then(|_| copy.sync_all())
            .with_context(|| format!("cannot write in {}", parent.display()))?;
    }
    if model.is_installed() {
        remove(model)?;
    }
    fs::rename(draft.path(), model.folder()?)
        .with_context(|| format!("cannot write in {}", parent.display()))
}

pub fn remove(model: &Pinned) -> Result<()> {
    ensure!(model.is_installed(), "{} is not installed", model.name);
    let folder = model.folder()?;
    fs::remove_dir_all(&folder).with_context(|| format!("cannot remove {}", folder.display()))
}

/// It takes its proxy from the environment, and trusts the certificates that the system does.
fn agent() -> ureq::Agent {
    #[allow(
        deprecated,
        reason = "ring builds with a C compiler alone, and what it carries here is public"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider)
        .build();
    let seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT")
        .and_then(|value| value.parse().ok())
        .unwrap_or(TIMEOUT_SECONDS);
    let patience = Some(Duration::from_secs(seconds));
    ureq::Agent::config_builder()
        .tls_config(tls)
        .timeout_connect(patience)
        .timeout_recv_response(patience)
        .build()
        .into()
}
