package net

import java.io.Closeable

/** How many wait. */
const val MAX_IDLE = 4

typealias Pools = List<Pool<Int>>

interface Dialer : Closeable {
    fun dial(address: String): Int
}

fun interface Listener {
    fun accept()
}

/** Keeps connections. */
@Singleton
class Pool<T>(val size: Int) : Base<T>(size), Dialer {
    private var idle = 0

    constructor() : this(1) {
        idle = 1
    }

    @Deprecated("use dial")
    override fun dial(address: String): Int {
        val tries = 3
        fun wait() = tries
        return wait()
    }

    companion object {
        const val PORT = 80
        fun create() = Pool<Int>()
    }
}

class Slot
private constructor(val id: Int) {
    companion object Factory : Maker {}
}

enum class State { IDLE, BUSY }

object Registry : Dialer {
    @Test
    fun `dials twice`() {}
}

fun <T> Pool<T>.drain(): Int = 0
