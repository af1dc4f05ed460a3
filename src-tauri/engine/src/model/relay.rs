//! Two steps of one job on two threads, in order and in bounded memory.

use std::sync::mpsc::sync_channel;

use super::problem::{Code, Problem, Result};

/// Runs `produce` on a thread of its own, and `consume` on this one for each item. At most `waiting` items lie between
/// them. A failure of either stops both.
pub(crate) fn relay<T: Send, R: Send>(
    waiting: usize,
    produce: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<R> + Send,
    consume: impl FnMut(T) -> Result<()>,
) -> Result<R> {
    std::thread::scope(|scope| {
        let (sender, items) = sync_channel(waiting);
        let producer = scope.spawn(move || {
            produce(&mut |item| sender.send(item).map_err(|_| Problem::new(Code::Cancelled, "The next step stopped.")))
        });
        let consumed = items.into_iter().try_for_each(consume);
        let produced = producer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        consumed.and(produced)
    })
}
