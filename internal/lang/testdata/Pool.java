package net;

/** Keeps connections. */
@Singleton
public class Pool<T> extends Base<T> implements Dialer, java.io.Closeable {
  public static final int MAX_IDLE = 4;
  private static int count;
  private int size;

  Pool(int size) {}

  /** Doubles the wait. */
  @Deprecated
  @SuppressWarnings("unchecked")
  public <R> R redial(int delay) throws IOException {
    int tries = 3;
    return run(new Runnable() {
      public void run() {}
    });
  }

  interface Dialer extends Closeable {
    int PORT = 80;

    void dial();
  }

  enum State implements Named { IDLE, BUSY { int cost() { return 1; } } }

  record Address(String host) implements Named {
    Address {}
  }

  @interface Pooled {}

  @Test
  void dials() {}
}
