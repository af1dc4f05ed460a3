//! A webhook behind TLS, as every real one is.

use std::io::{Read, Write};
use std::net::TcpListener;

use native_tls::{Identity, TlsAcceptor};

use crate::sandbox::{Sandbox, assert_says};

#[test]
fn an_alert_goes_only_to_a_server_that_proves_who_it_is() {
    let mut sandbox = Sandbox::with(&[]);
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=receiver \
                   -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem";
    assert!(sandbox.program("openssl").args(request.split_whitespace()).output().unwrap().status.success());
    let identity = Identity::from_pkcs8(sandbox.read("certificate.pem").as_bytes(), sandbox.read("key.pem").as_bytes());
    let (tls, listener) = (TlsAcceptor::new(identity.unwrap()).unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    sandbox.text(&format!("alerts add Team --kind webhook --url https://{}/hook", listener.local_addr().unwrap()));
    let receiver = std::thread::spawn(move || {
        let mut stream = listener.incoming().find_map(|stream| tls.accept(stream.unwrap()).ok()).unwrap();
        let mut request = Vec::new();
        while !request.ends_with(b"}") {
            let mut byte = [0];
            stream.read_exact(&mut byte).unwrap();
            request.extend(byte);
        }
        stream.write_all(b"HTTP/1.1 204 Taken\r\n\r\n").unwrap();
        String::from_utf8(request).unwrap()
    });

    assert_says(sandbox.expect("failed", "alerts test Team"), &["could not prove who it is"]);
    sandbox.variables.insert("SSL_CERT_FILE", sandbox.path("certificate.pem").display().to_string());
    sandbox.expect("ok", "alerts test Team");
    assert_says(receiver.join().unwrap(), &["POST /hook", "This is a test"]);
}
