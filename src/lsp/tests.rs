//! What only a job that the protocol cannot start will show.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use rayon::prelude::*;
use tower_lsp_server::gen_lsp_types::Uri;

use super::document::Document;
use super::events;
use super::jobs::blocking;
use crate::foundation::CancellationToken;

#[tokio::test]
async fn a_panic_fails_only_its_own_job() {
    let failure = blocking(|| panic!("on purpose")).await.map(|(): ()| ()).unwrap_err();
    assert!(failure.message.contains("on purpose"), "{failure}");
    assert_eq!(blocking(|| 2).await, Ok(2));
}

/// Takes every thread that it is given, until it is cancelled.
fn never_end(cancellation: &CancellationToken, running: &AtomicUsize) {
    running.fetch_add(1, SeqCst);
    (0..1_000).into_par_iter().for_each(|_| {
        while !cancellation.is_cancelled() {
            std::thread::sleep(Duration::from_millis(1));
        }
    });
    running.fetch_sub(1, SeqCst);
}

#[tokio::test]
async fn jobs_that_never_end_starve_no_other_document_and_stop_when_theirs_is_closed() {
    let (service, _socket) = super::service();
    let workspace = service.inner().workspace.clone();
    let [stuck, other] = ["untitled:stuck", "untitled:other"].map(|uri| Uri(uri.to_owned()));
    for uri in [&stuck, &other] {
        events::opened(
            &workspace,
            Document::new(uri.clone(), "tableau".to_owned(), 1, "/a/ | A | B\n> a | | *\nb | * |\n"),
        );
    }
    let running = Arc::new(AtomicUsize::new(0));
    let mut jobs = Vec::new();
    for _ in 0..600 {
        let (workspace, uri, running) = (workspace.clone(), stuck.clone(), running.clone());
        let job = move |context: super::workspace::RequestContext| {
            never_end(context.cancellation, &running);
            Some(())
        };
        jobs.push(tokio::spawn(async move { workspace.answer(uri, job).await }));
    }
    let slow_job = tokio::spawn({
        let (workspace, cancellation, running) =
            (workspace.clone(), workspace.document(&stuck).unwrap().lifetime.clone(), running.clone());
        blocking(move || workspace.slow.run(|| never_end(&cancellation, &running)))
    });

    let check = async {
        while running.load(SeqCst) < 4 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        let sum = || (1..=100).into_par_iter().sum::<i32>();
        let answer = workspace.answer(other, move |context| Some((context.analysis.ranking()?.to_string(), sum())));
        assert_eq!(answer.await, Ok(Some(("A ≫ B".to_owned(), 5050))));
        let own = workspace.clone();
        assert_eq!(blocking(move || own.slow.run(sum)).await, Ok(5050));
        assert_eq!(running.load(SeqCst), 4);

        events::closed(&workspace, &stuck);
        slow_job.await.unwrap().unwrap();
        for job in jobs {
            assert_eq!(job.await.unwrap(), Ok(None));
        }
        assert_eq!(running.load(SeqCst), 0);
    };
    let outcome = tokio::time::timeout(Duration::from_secs(120), check).await;
    workspace.shut_down();
    outcome.expect("nothing waits for the jobs that never end");
}
