//! A pool.

pub const MAX_IDLE: usize = 4;
static NAMES: [&str; 1] = ["one"];

/// Opens connections.
pub trait Dialer: Send + io::Read<u8> + 'static {
    type Conn;
    fn dial(&self) -> Self::Conn;
    fn close(&self) {}
}

/// Keeps connections.
#[derive(Debug)]
#[allow(deprecated)]
pub struct Pool<T> {
    idle: Vec<T>,
}

enum State { Idle, Busy }
type Shared<T> = Arc<Pool<T>>;

impl<T> Pool<T> {
    #[deprecated(note = "use dial")]
    /// Doubles the wait.
    pub async fn redial(&mut self) -> Result<()>
    where
        T: Send,
    {
        const TRIES: u8 = 3;
        fn wait() {}
    }
}

#[cfg(unix)]
impl<'a, T> net::Dialer for &'a mut Pool<T> {
    fn dial(&self) {}
}

macro_rules! retry {
    ($e:expr) => { fn hidden() {} };
}

cfg_net! {
    /// Listens.
    pub fn listen(port: u16) {}
}

mod other;

#[cfg(test)]
mod tests {
    fn fixture() {}
}

#[tokio::test]
async fn dials() {}
