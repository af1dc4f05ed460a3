//! What has been handed out for payment.

mod exported;
