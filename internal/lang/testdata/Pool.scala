package net

/** Opens connections. */
trait Dialer extends Closeable {
  def dial(address: String): Int
}

case class Address(host: String)

class Pool[T](size: Int) extends Base[T](size) with Dialer with io.Closer {
  type Conn = T

  /** Doubles the wait. */
  @deprecated("use dial", "1.0")
  def redial(delay: Int): Int = {
    val tries = 3
    def pause() = tries
    pause()
  }

  def ::(other: T): Pool[T] = this
}

object Pool {
  val MaxIdle = 4
  var count = 0
}

enum State:
  case Idle, Busy

def connect(port: Int): Unit =
  println(port)

val fallback = 1
