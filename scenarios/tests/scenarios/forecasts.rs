//! A run that is as forecast gets no judge, so a forecast has to be a run that the judge passes.

use crate::generators::{generator, programs};
use mpiref_scenarios::generate::Generator;
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::observation::{Completion, Observation, RankObservation, Record};
use mpiref_spec_model::program::forecast::{Course, Forecast};
use mpiref_spec_model::{
    Allowed, Analysis, Contents, Judgement, Scenario, Settings, analyze_once, judge,
};

fn foreseen_of_rank(analysis: &Analysis, forecast: &Forecast, rank: usize) -> RankObservation {
    let program = &analysis.program.ranks[rank];
    let mut course = Course::new(program, &forecast.ranks[rank].changes);
    let mut all_outputs = forecast.ranks[rank].outputs.iter().map(Allowed::instance);
    let mut calls = Vec::new();
    for (index, call) in (0..).zip(&program.calls) {
        let recorded = call.procedure().params.iter().filter(|it| it.is_recorded());
        let outputs: Vec<_> = all_outputs.by_ref().take(recorded.count()).collect();
        let watch = &analysis.instrumentation.ranks[rank][index as usize].watch;
        calls.push(Record {
            completions: Completion::all(call, &outputs),
            outputs,
            buffers: (watch.iter().map(|&it| course.after(index, it).clone())).collect(),
            ..Record::default()
        });
    }
    let at_end = |buffer| course.after(calls.len() as u32, buffer).clone();
    RankObservation {
        buffers: (0..program.buffers.len() as u32).map(at_end).collect(),
        calls,
    }
}

fn foreseen(analysis: &Analysis, forecast: &Forecast) -> Observation {
    let file = |(name, contents): &(String, Contents)| match contents {
        Contents::Absent => None,
        Contents::Known(data) => Some((name.clone(), data.bytes.clone())),
        Contents::Unspecified(_) => Some((name.clone(), Default::default())),
    };
    let ranks = 0..forecast.ranks.len();
    Observation {
        ranks: (ranks.map(|rank| foreseen_of_rank(analysis, forecast, rank))).collect(),
        files: Some(forecast.files.iter().filter_map(file).collect()),
    }
}

#[test]
fn the_judge_passes_every_forecast_in_an_old_edition_and_in_the_latest() {
    let latest = Settings::default();
    let old = Settings {
        edition: Edition(3, 1),
        ..Settings::default()
    };
    let generator = Generator {
        ranks: Some(3),
        ..generator(11)
    };
    let (mut all, mut with_forecast) = (0, 0);
    for program in programs(&generator, 45, 16) {
        let scenario = Scenario::parse("generated", &program.text).unwrap();
        let (analysis, forecast) = analyze_once(&scenario, 3, &latest).unwrap();
        all += 1;
        let Some(forecast) = forecast else {
            continue;
        };
        with_forecast += 1;
        let observation = foreseen(&analysis, &forecast);
        for settings in [&old, &latest] {
            let judgement = judge(&analysis, settings, &observation);
            let id = program.id();
            assert!(matches!(judgement, Judgement::Pass), "{id}: {judgement:?}");
        }
    }
    assert!(with_forecast > all * 4 / 5, "{with_forecast} of {all}");
}
