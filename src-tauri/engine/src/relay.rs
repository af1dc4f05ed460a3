//! Two steps of one job on two threads, in order and in bounded memory.

use std::sync::mpsc::sync_channel;

use crate::problem::{Code, Problem, Result};

/// Enough to ride out a slow item, and few enough that memory stays flat.
const WAITING: usize = 8;

/// Runs `produce` on a thread of its own, and `consume` on this one for each item. A failure of either stops both.
pub(crate) fn relay<T: Send, R: Send>(
    produce: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<R> + Send,
    consume: impl FnMut(T) -> Result<()>,
) -> Result<R> {
    std::thread::scope(|scope| {
        let (sender, items) = sync_channel(WAITING);
        let producer = scope.spawn(move || {
            produce(&mut |item| sender.send(item).map_err(|_| Problem::new(Code::Cancelled, "The next step stopped.")))
        });
        let consumed = items.into_iter().try_for_each(consume);
        let produced = producer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        consumed.and(produced)
    })
}
