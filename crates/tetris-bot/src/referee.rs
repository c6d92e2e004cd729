//! `tetris-bot match`: battles between two bots, without a screen.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use tetris_bot::protocol::Client;
use tetris_core::{Contest, Duel, Event, Game, Input, Millis, Player, Preset, Span, Verdict};
use tetris_formats::text::printable;

/// A battle that lasts this many pieces each is a draw.
const LONGEST: u32 = 2000;

/// Battles between two bots that speak the Tetris Bot Protocol
#[derive(clap::Args)]
pub struct Match {
    /// The command that starts the first bot
    a: String,
    /// The command that starts the second
    b: String,
    /// How many battles to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The time that both get to think before each pair of moves
    #[arg(long, value_name = "MS", default_value_t = 20)]
    think: u16,
    /// The seed of the first battle; each later one takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The rules: modern or versus, which are all that the protocol can describe
    #[arg(long, value_name = "NAME", default_value = "modern", value_parser = rules)]
    rules: Preset,
}

fn rules(name: &str) -> Result<Preset, &'static str> {
    let mut playable = Preset::ALL.iter().filter(|preset| Client::can_play(preset.rules()));
    let named = playable.find(|preset| preset.name() == name);
    named.copied().ok_or("the Tetris Bot Protocol can describe only modern and versus")
}

#[derive(Clone, Copy, Default)]
struct Tally {
    wins: u32,
    pieces: u64,
    rows: u64,
}

fn start(command: &str) -> io::Result<Client> {
    let failure = |cause: String| io::Error::other(format!("`{}` {cause}", printable(command)));
    let mut client =
        Client::from_command_line(command).map_err(|fault| failure(fault.to_string()))?;
    client.wait_until_ready().map_err(|fault| failure(client.explain(&fault)))?;
    Ok(client)
}

impl Match {
    pub fn run(&self, mut out: impl Write) -> io::Result<()> {
        let commands = [&self.a, &self.b];
        let mut bots = [start(&self.a)?, start(&self.b)?];
        let mut tallies = [Tally::default(); 2];
        let (mut games, mut restarted) = (0, Ok(()));
        while games < self.games && restarted.is_ok() {
            let (verdict, forfeit) = self.battle(games, &mut bots, &mut tallies);
            games += 1;
            if let Verdict::Won(winner) = verdict {
                tallies[winner.index()].wins += 1;
            }
            let [a, b] = tallies.map(|tally| tally.wins);
            let note = forfeit.as_ref().map(|(_, cause)| format!(" ({cause})")).unwrap_or_default();
            _ = writeln!(io::stderr(), "battle {games} of {}: A {a}, B {b}{note}", self.games);
            if let Some((loser, _)) = forfeit.filter(|_| games < self.games) {
                restarted = start(commands[loser.index()]).map(|bot| bots[loser.index()] = bot);
            }
        }
        for ((side, bot), tally) in ["A", "B"].iter().zip(&bots).zip(tallies) {
            let rows = tally.rows as f64 / tally.pieces.max(1) as f64;
            writeln!(
                out,
                "{side}: {} won {}, with {rows:.3} rows a piece",
                bot.name(),
                tally.wins
            )?;
        }
        let draws = games - tallies[0].wins - tallies[1].wins;
        let share = (f64::from(tallies[0].wins) + f64::from(draws) / 2.0) / f64::from(games);
        let [low, high] = interval(share, games).map(|bound| bound * 100.0);
        writeln!(
            out,
            "A scores {:.1}% of {games} battles, {draws} drawn; 95% confidence interval {low:.1}% to {high:.1}%",
            share * 100.0,
        )?;
        restarted
    }

    /// The verdict, and who forfeited and why if one did. The two take turns to move first.
    fn battle(
        &self,
        game: u32,
        bots: &mut [Client; 2],
        tallies: &mut [Tally; 2],
    ) -> (Verdict, Option<(Player, String)>) {
        let seed = self.seed.wrapping_add(game.into());
        let mut duel =
            Duel::new(Contest::Battle, [seed; 2].map(|seed| Game::new(self.rules, seed)), seed);
        let first = Player::BOTH[game as usize % 2];
        bots.iter_mut().for_each(Client::stop);
        // Each pair of moves takes as long as garbage is on its way, or none would ever rise.
        let delay = self.rules.rules().spec().garbage.map_or(Span::ZERO, |attack| attack.delay);
        for _ in 0..LONGEST {
            duel.advance(
                Millis(delay.to_bits().div_ceil(Span::from_millis(1).to_bits())),
                |_, _: Event| {},
            );
            Player::BOTH.iter().for_each(|&player| bots[player.index()].show(duel.game(player)));
            thread::sleep(Duration::from_millis(self.think.into()));
            for player in [first, first.other()] {
                let route = match bots[player.index()].ask(duel.game(player)) {
                    Ok(route) => route,
                    Err(fault) => {
                        let cause = bots[player.index()].explain(&fault);
                        let note = format!("{} {cause}", ["A", "B"][player.index()]);
                        return (Verdict::Won(player.other()), Some((player, note)));
                    }
                };
                route
                    .buttons()
                    .iter()
                    .for_each(|&button| duel.apply(player, Input::Tap(button), |_, _: Event| {}));
                let tally = &mut tallies[player.index()];
                (tally.pieces, tally.rows) =
                    (tally.pieces + 1, tally.rows + u64::from(route.lock().attack()));
                if let Some(verdict) = duel.verdict() {
                    return (verdict, None);
                }
            }
        }
        (Verdict::Draw, None)
    }
}

/// Wilson's 95% interval for a share of so many trials.
fn interval(share: f64, trials: u32) -> [f64; 2] {
    let (trials, z) = (f64::from(trials), 1.96f64);
    let spread = z * (share * (1.0 - share) / trials + z * z / (4.0 * trials * trials)).sqrt();
    [-spread, spread].map(|spread| {
        ((share + z * z / (2.0 * trials) + spread) / (1.0 + z * z / trials)).clamp(0.0, 1.0)
    })
}
