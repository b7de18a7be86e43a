namespace go pool

typedef list<string> Hosts
const i32 MAX_IDLE = 4

/** A connection that is lent out. */
struct Lease {
  1: required string host
  2: optional i64 until (unit = "ms")
}

exception Exhausted {}

service Pool extends base.Closer {
  // Waits for a free one.
  Lease acquire(1: Hosts hosts)
    throws (1: Exhausted e),
  oneway void release(1: Lease lease)
}
