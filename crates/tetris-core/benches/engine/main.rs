//! The core as embedders use it, beside `falling-tetromino-engine` doing the same work.
//!
//! Every piece gets 0 to 3 turns, 0 to 4 shifts and a hard drop, and a game that ends is replaced by
//! a new one. An "element" in the report is a piece, so `Melem/s` is millions of pieces a second.

mod ours;
mod peer;
mod script;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use script::{Engine, Script};

fn timed(criterion: &mut Criterion) {
    let script = Script::new();
    let (ours, peer) = (script.play::<ours::Timed>(), script.play::<peer::Timed>());
    // Their generators deal other pieces, so the games are alike in length but not equal.
    assert!(ours.abs_diff(peer) < ours / 10, "the work differs: {ours} games against {peer}");

    let mut group = criterion.benchmark_group("timed");
    group.throughput(Throughput::Elements(Script::PIECES)).sampling_mode(SamplingMode::Flat);
    group.bench_function(ours::NAME, |bench| bench.iter(|| script.play::<ours::Timed>()));
    group.bench_function(peer::NAME, |bench| bench.iter(|| script.play::<peer::Timed>()));
    group.finish();
}

/// The peer has no untimed layer.
fn untimed(criterion: &mut Criterion) {
    let script = Script::new();
    let mut group = criterion.benchmark_group("untimed");
    group.throughput(Throughput::Elements(Script::PIECES)).sampling_mode(SamplingMode::Flat);
    group.bench_function(ours::NAME, |bench| bench.iter(|| script.play::<ours::Untimed>()));
    group.finish();
}

/// Making a copy of a game in progress and dropping it, as a search does.
fn clone(criterion: &mut Criterion) {
    let script = Script::new();
    let ours: ours::Timed = script.opening();
    let peer: peer::Timed = script.opening();
    assert!(!ours.is_over() && !peer.is_over());

    let mut group = criterion.benchmark_group("clone");
    group.bench_function(ours::NAME, |bench| bench.iter(|| black_box(&ours.0).clone()));
    group.bench_function(peer::NAME, |bench| bench.iter(|| black_box(&peer.game).try_clone()));
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().sample_size(50).configure_from_args();
    timed(&mut criterion);
    untimed(&mut criterion);
    clone(&mut criterion);
    criterion.final_summary();
}
