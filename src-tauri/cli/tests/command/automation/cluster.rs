//! A PostgreSQL cluster on loopback that lasts for one test.

use std::fs;
use std::io::{self, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// The roles of `docs/automation.md`.
const ROLES: &str = "CREATE ROLE vouch LOGIN PASSWORD 'hush@hush'; CREATE SCHEMA vouch AUTHORIZATION vouch;";

pub struct Cluster {
    folder: TempDir,
    port: u16,
}

/// Debian keeps the server's programs off the path.
fn installed(program: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten();
    let found = versions.map(|version| version.unwrap().path().join("bin").join(program));
    found.filter(|path| path.exists()).max().unwrap_or_else(|| program.into())
}

fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}. These tests need PostgreSQL and OpenSSL."));
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap().trim().to_owned()
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n")
}

impl Cluster {
    pub fn start() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let cluster = Self { folder: tempfile::tempdir().unwrap(), port };
        if is_root() {
            succeed(Command::new("chown").arg("postgres").arg(cluster.folder.path()));
        }
        let initdb = "-D data -U postgres -E UTF8 --no-locale --no-sync";
        succeed(cluster.as_owner("initdb").args(initdb.split(' ')));
        for name in ["server", "stranger"] {
            let request = format!(
                "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
                 -addext subjectAltName=DNS:localhost -keyout data/{name}.key -out data/{name}.crt"
            );
            succeed(cluster.as_owner("openssl").args(request.split_whitespace()));
        }
        let settings =
            format!("port={port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\nfsync=off\nssl=on");
        fs::write(cluster.file("postgresql.auto.conf"), settings).unwrap();
        let access = "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n";
        fs::write(cluster.file("pg_hba.conf"), access).unwrap();
        succeed(cluster.as_owner("pg_ctl").args(["start", "-D", "data", "-l", "log", "-w", "-t", "300"]));
        cluster.sql(ROLES);
        cluster
    }

    /// PostgreSQL will not run as root.
    fn as_owner(&self, program: &str) -> Command {
        let mut command = Command::new(if is_root() { "setpriv".into() } else { installed(program) });
        if is_root() {
            command.args(["--reuid=postgres", "--regid=postgres", "--init-groups"]).arg(installed(program));
        }
        command.current_dir(self.folder.path());
        command
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join("data").join(name)
    }

    pub fn url(&self) -> String {
        url(self.port)
    }

    /// As the superuser. Gives a line for each row, with `|` between its values.
    pub fn sql(&self, sql: &str) -> String {
        let server = format!("host=127.0.0.1 port={} user=postgres options=-csearch_path=vouch", self.port);
        succeed(Command::new(installed("psql")).env("PGCLIENTENCODING", "UTF8").args(["-XAtq", &server, "-c", sql]))
    }

    /// A URL for one connection, which is cut once the client has sent so many bytes.
    pub fn url_cut_after(&self, bytes: u64) -> String {
        let (listener, port) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.port);
        let url = url(listener.local_addr().unwrap().port());
        std::thread::spawn(move || {
            let (client, server) = (listener.accept().unwrap().0, TcpStream::connect(("127.0.0.1", port)).unwrap());
            std::thread::scope(|scope| {
                scope.spawn(|| io::copy(&mut &server, &mut &client));
                let _ = io::copy(&mut (&client).take(bytes), &mut &server);
                let _ = (client.shutdown(Shutdown::Both), server.shutdown(Shutdown::Both));
            });
        });
        url
    }
}

fn url(port: u16) -> String {
    format!("postgresql://vouch:hush%40hush@127.0.0.1:{port}/postgres")
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.as_owner("pg_ctl").args(["stop", "-D", "data", "-m", "immediate"]).output();
    }
}
