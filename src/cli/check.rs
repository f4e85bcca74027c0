//! `acress check`.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Outcome;
use super::files::{Options, check_all};
use super::report::{Style, printable};
use crate::correct::Fault;
use crate::text::fold;

#[derive(Args)]
pub struct Check {
    /// Files and folders, or - for standard input
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "human")]
    format: Style,
    /// List the unknown words by frequency, in the form of a word list
    #[arg(long, conflicts_with = "format")]
    unknown_words: bool,
    #[command(flatten)]
    options: Options,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let mut out = BufWriter::new(anstream::stdout());
        let (mut reporter, mut count) = (self.format.reporter(), 0);
        let mut unknown: BTreeMap<String, (String, usize)> = BTreeMap::new();
        let outcome = check_all(&self.paths, &self.options, |checked| {
            for finding in &checked.findings {
                if !self.unknown_words {
                    count += 1;
                    reporter.finding(&mut out, &checked, finding)?;
                } else if finding.fault == Fault::NonWord {
                    count += 1;
                    unknown
                        .entry(fold(&finding.entry).into_owned())
                        .or_insert((finding.entry.clone(), 0))
                        .1 += 1;
                }
            }
            Ok(out.flush()?)
        })?;
        let mut unknown: Vec<_> = unknown.into_values().collect();
        unknown.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        unknown
            .iter()
            .try_for_each(|(word, count)| writeln!(out, "{} # {count}", printable(word)))?;
        reporter.finish(&mut out)?;
        out.flush()?;
        Ok(outcome.max(if count > 0 { Outcome::Findings } else { Outcome::Clean }))
    }
}
