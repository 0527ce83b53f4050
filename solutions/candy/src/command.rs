//! `candy`: its options, and its files.

use crate::{kit, play, summary};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, value_parser};
use ludus_cli::output::{ensure_vacant, progress_bar};
use ludus_cli::say;
use ludus_grader::internal::{write_files, write_whole};
use ludus_hexapawn::candy::{CandyComputer, Layout, Trainer};
use ludus_ui::{Console, Encoding, fresh_seed};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

/// Play the Candy Computer, which learns Hexapawn by losing; train it; or print a kit
#[derive(Parser)]
#[command(name = "candy", display_order = 17)]
#[command(after_help = "Examples:\n  ludus candy --save cups.txt\n  \
    ludus candy --load cups.txt --train sharp\n  ludus candy --cups 19 --train random --runs 1000\n  \
    ludus candy --kit kit --groups 5 --cups 19")]
pub(super) struct Candy {
    /// The machine: 30 (White never opens on the left), 37, or 19 (mirror images share a cup)
    #[arg(long, default_value = "30", conflicts_with = "load")]
    cups: Layout,
    /// Have an opponent play in your place: a sharp one sees the cups
    #[arg(long, value_name = "OPPONENT", value_parser = trainer())]
    train: Option<Trainer>,
    /// Stop training after this many games, even if the machine can still be beaten
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "train")]
    games: u32,
    /// Train this many new machines, on one seed after another, and sum up how long they took
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(requires = "train", conflicts_with_all = ["load", "save"])]
    runs: Option<u32>,
    /// Start from the machine in this file
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Keep the machine in this file, which must be new or the one given to --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Repeat the same draws, and the same choices by the opponent
    #[arg(long)]
    seed: Option<u64>,
    /// Print the result of training as JSON
    #[arg(long, requires = "train")]
    json: bool,
    /// Write pages to print, for a class to build machines of real cups, to a new or empty folder
    #[arg(long, value_name = "DIR", requires = "groups")]
    #[arg(conflicts_with_all = ["train", "games", "runs", "json", "load", "save", "seed"])]
    kit: Option<PathBuf>,
    /// How many groups the kit is for, with about six pupils in each
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), requires = "kit")]
    #[arg(conflicts_with_all = ["train", "load", "save", "seed"])]
    groups: Option<u16>,
}

fn trainer() -> impl TypedValueParser<Value = Trainer> {
    PossibleValuesParser::new(["sharp", "random"])
        .map(|name| if name == "sharp" { Trainer::Sharp } else { Trainer::Random })
}

impl Candy {
    pub(super) fn run(self) -> Result<()> {
        if let (Some(folder), Some(groups)) = (&self.kit, self.groups) {
            return self.write_kit(folder, groups.into());
        }
        self.protect_saved_machine()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        match (self.train, self.runs) {
            (None, _) => self.play(seed),
            (Some(trainer), None) => self.train(trainer, seed),
            (Some(trainer), Some(runs)) => self.survey(trainer, runs, seed),
        }
    }

    fn write_kit(&self, folder: &Path, groups: usize) -> Result<()> {
        ensure_vacant(folder)?;
        write_files(folder, &kit::render(self.cups, groups)?)?;
        let name = folder.display();
        say!("Wrote the kit to {name}. Print it from a browser, on one side of the paper.")?;
        say!(
            "  Once:          teacher-a4.html or teacher-letter.html (what to buy, and the lesson)"
        )?;
        Ok(say!("  Once a group:  group-a4.html or group-letter.html (copies: {groups})")?)
    }

    fn play(&self, seed: u64) -> Result<()> {
        let (mut machine, mut console) = (self.machine(seed)?, Console::standard());
        // A file that can't be written is better found out before a lesson than after it.
        self.keep(&machine)?;
        play::welcome(&machine, seed, &mut console)?;
        while play::game(&mut machine, &mut console)? {
            self.keep(&machine)?;
            if !console.confirm("Another game?")? {
                break;
            }
        }
        Ok(console.say(format_args!("\n{}", summary::progress(&machine)))?)
    }

    fn train(&self, trainer: Trainer, seed: u64) -> Result<()> {
        let mut machine = self.machine(seed)?;
        trainer.train(&mut machine, self.games, seed);
        self.keep(&machine)?;
        if self.json {
            return Ok(say!("{}", summary::json(&machine, seed))?);
        }
        let (cups, progress) = (summary::cups(&machine), summary::progress(&machine));
        Ok(say!("{cups}\n\n{progress}\nTo repeat this: --seed {seed}")?)
    }

    fn survey(&self, trainer: Trainer, runs: u32, first_seed: u64) -> Result<()> {
        let bar = progress_bar("Training", runs as usize);
        let run = |number: u32| {
            let seed = first_seed.wrapping_add(number.into());
            let mut machine = CandyComputer::new(self.cups, seed);
            trainer.train(&mut machine, self.games, seed);
            bar.inc(1);
            machine.unbeatable_since().map(|games| (games, machine.losses()))
        };
        let (games, losses) = (0..runs).into_par_iter().filter_map(run).unzip();
        drop(bar);
        let survey = summary::Survey::new(runs, first_seed, games, losses);
        if self.json {
            return Ok(say!("{}", serde_json::to_string(&survey)?)?);
        }
        Ok(say!("{survey}")?)
    }

    /// A saved machine may be a whole lesson's work, so only its own next version replaces it.
    fn protect_saved_machine(&self) -> Result<()> {
        let Some(path) = self.save.as_ref().filter(|path| path.exists()) else { return Ok(()) };
        let loaded = self.load.as_ref().and_then(|path| path.canonicalize().ok());
        ensure!(
            loaded == Some(path.canonicalize()?),
            "{} exists already; carry on from it with --load too, or choose another name",
            path.display()
        );
        Ok(())
    }

    fn machine(&self, seed: u64) -> Result<CandyComputer> {
        let Some(path) = &self.load else {
            return Ok(CandyComputer::new(self.cups, seed));
        };
        let load = || {
            anyhow::Ok(CandyComputer::load(
                &Encoding::default().decode(&fs::read(path)?).text,
                seed,
            )?)
        };
        load().with_context(|| format!("can't load {}", path.display()))
    }

    fn keep(&self, machine: &CandyComputer) -> Result<()> {
        let Some(path) = &self.save else {
            return Ok(());
        };
        write_whole(path, machine.save().as_bytes())
    }
}
