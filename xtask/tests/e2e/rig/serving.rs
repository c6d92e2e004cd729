//! Programs that listen on this computer, and a way between two that can be cut.

use std::io::{self, BufRead, BufReader};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use xtask::home::Home;
use xtask::process::Owned;
use xtask::program::Program;
use xtask::waiting::PATIENCE;

use super::programs::Programs;

/// A program in the background, and what it prints.
pub struct Running {
    lines: Receiver<String>,
    _child: Owned,
}

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut child = Owned(command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?);
        let printed = BufReader::new(child.0.stdout.take().context("no output")?).lines();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || printed.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Self { lines, _child: child })
    }

    pub fn line(&mut self) -> Result<String> {
        self.lines.recv_timeout(PATIENCE).context("the program printed no line")
    }
}

/// `tetris-server` on any free port, and its host and port.
pub fn server(programs: &Programs, home: &Home, args: &[&str]) -> Result<(Running, String)> {
    let mut command = home.command(programs.file(Program::Server));
    let mut server = Running::start(command.args(["--listen", "127.0.0.1:0"]).args(args))?;
    let host = server.line()?.strip_prefix("listening on http://").context("no address")?.into();
    Ok((server, host))
}

/// Passes connections on to another port, until the tests end.
pub struct Cable {
    pub host: String,
    open: Arc<Mutex<Vec<TcpStream>>>,
}

impl Cable {
    pub fn to(host: &str) -> Result<Self> {
        let (listener, to) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, host.to_owned());
        let cable = Self { host: listener.local_addr()?.to_string(), open: Arc::default() };
        let open = cable.open.clone();
        thread::spawn(move || -> io::Result<()> {
            loop {
                let (near, far) = (listener.accept()?.0, TcpStream::connect(&to)?);
                for (mut from, mut to) in [(near.try_clone()?, far.try_clone()?), (far, near)] {
                    to.set_nodelay(true)?;
                    open.lock().unwrap().push(to.try_clone()?);
                    thread::spawn(move || {
                        io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write))
                    });
                }
            }
        });
        Ok(cable)
    }

    /// Ends every connection. New ones work.
    pub fn cut(&self) {
        self.open.lock().unwrap().drain(..).for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    }

    pub fn is_in_use(&self) -> bool {
        !self.open.lock().unwrap().is_empty()
    }
}
