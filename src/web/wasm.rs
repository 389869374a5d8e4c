//! The handlers in WebAssembly. `page/engine/worker.js` is the other half of this interface.

use super::message::Request;
use super::routes;
use crate::Options;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the request in hand to this address.
    fn write_request(address: *mut u8);
    fn reply(status: u32, media_type: *const u8, media_type_length: usize, body: *const u8, body_length: usize);
    fn panicked(message: *const u8, length: usize);
}

/// A panic cannot be caught here. It traps, and the page replaces the worker and shows this cause.
fn report_panic(panic: &std::panic::PanicHookInfo) {
    let message = panic.payload_as_str().unwrap_or("no cause given");
    // SAFETY: the host reads only that range, and only during the call.
    unsafe { panicked(message.as_ptr(), message.len()) };
}

/// Answers a request of `length` bytes: a target such as `scan?page=2`, and then the body.
#[unsafe(no_mangle)]
extern "C" fn answer(target_length: usize, length: usize) {
    std::panic::set_hook(Box::new(report_panic));
    let mut bytes = Vec::with_capacity(length);
    // SAFETY: the host writes exactly the `length` bytes that it announced.
    unsafe {
        write_request(bytes.as_mut_ptr());
        bytes.set_len(length);
    }
    let (target, body) = bytes.split_at(target_length);
    let target = String::from_utf8_lossy(target);
    let (route, query) = target.split_once('?').unwrap_or((&target, ""));
    let answer = routes::answer(route, &Request { query, body, options: &Options::default() });
    let (media_type, body) = (answer.media_type, &answer.body);
    // SAFETY: the host reads only those ranges, and only during the call.
    unsafe { reply(answer.status.into(), media_type.as_ptr(), media_type.len(), body.as_ptr(), body.len()) };
}
