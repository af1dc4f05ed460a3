//! Files in, rows set aside and control totals out.
