// For Java and Kotlin. A member with no type gives something from outside.
class Object {
  toString(): String; equals(other: Object); hashCode(); getClass(); clone(): this
  let<R>(block: (it: this) => R): R; also(block: (it: this) => void): this; takeIf(fits: (it: this) => void): this
  run<R>(block: (this: this) => R): R; apply(block: (this: this) => void): this; use<R>(block: (it: this) => R): R
}
class CharSequence { length(): int; charAt(): char }
class String extends CharSequence { substring(): String; trim(): String; toLowerCase(): String; toUpperCase(): String; format(): String; replace(): String; valueOf(): String }
class Class<T> { cast(): T; newInstance(): T }
class Enum<T> { values(): Array<T>; valueOf(): T; name(): String; ordinal(): int }
interface Function<T, R> { apply(value: T): R }
interface BiFunction<T, U, R> { apply(a: T, b: U): R }
interface Supplier<T> { get(): T }
interface Callable<T> { call(): T }
interface Consumer<T> { accept(value: T) }
interface BiConsumer<T, U> { accept(a: T, b: U) }
interface Predicate<T> { test(value: T) }
class Iterator<T> { next(): T; previous(): T; hasNext() }
class Iterable<T> {
  __item: T; iterator(): Iterator<T>; forEach(visit: (item: T) => void); stream(): Stream<T>
  map<R>(change: (item: T) => R): List<R>; mapNotNull<R>(change: (item: T) => R): List<R>; flatMap<R>(change: (item: T) => Iterable<R>): List<R>
  filter(keep: (item: T) => void): List<T>; sortedBy(key: (item: T) => void): List<T>; toList(): List<T>; asSequence(): List<T>
  first(fits?: (item: T) => void): T; firstOrNull(fits?: (item: T) => void): T; find(fits: (item: T) => void): T; last(): T; single(): T
  any(fits?: (item: T) => void); all(fits: (item: T) => void)
}
class Array<T> extends Iterable<T> { __element: T }
class Collection<T> extends Iterable<T> {
  __element: T; get(): T; remove(): T; getFirst(): T; getLast(): T; removeFirst(): T; removeLast(): T; peek(): T; poll(): T; pop(): T; take(): T
  removeIf(fits: (item: T) => void); listIterator(): Iterator<T>; subList(): this; size(): int
}
class List<T> extends Collection<T> { of<U>(...items: Array<U>): List<U> }
class Set<T> extends Collection<T> {}
class Queue<T> extends Collection<T> {}
class ArrayList<T> extends List<T> {}
type LinkedList<T> = ArrayList<T>
type CopyOnWriteArrayList<T> = ArrayList<T>
type MutableList<T> = List<T>
type Sequence<T> = List<T>
type HashSet<T> = Set<T>
type LinkedHashSet<T> = Set<T>
type TreeSet<T> = Set<T>
type MutableSet<T> = Set<T>
type Deque<T> = Queue<T>
type ArrayDeque<T> = Queue<T>
type BlockingQueue<T> = Queue<T>
type Stack<T> = Queue<T>
class Entry<K, V> { getKey(): K; getValue(): V; key: K; value: V }
class Map<K, V> {
  Entry: typeof Entry; __item: Entry<K, V>; __element: V
  get(): V; put(): V; remove(): V; getOrDefault(): V; computeIfAbsent(): V; getOrPut(): V
  keySet(): Set<K>; values(): Collection<V>; entrySet(): Set<Entry<K, V>>; forEach(visit: (key: K, value: V) => void)
}
type HashMap<K, V> = Map<K, V>
type LinkedHashMap<K, V> = Map<K, V>
type TreeMap<K, V> = Map<K, V>
type ConcurrentMap<K, V> = Map<K, V>
type ConcurrentHashMap<K, V> = Map<K, V>
type MutableMap<K, V> = Map<K, V>
class Optional<T> {
  get(): T; orElse(): T; orElseGet(): T; orElseThrow(): T; ofNullable<U>(value: U): Optional<U>; of<U>(value: U): Optional<U>
  map<R>(change: (value: T) => R): Optional<R>; filter(keep: (value: T) => void): this; ifPresent(visit: (value: T) => void)
}
class Stream<T> {
  map<R>(change: (item: T) => R): Stream<R>; flatMap<R>(change: (item: T) => Stream<R>): Stream<R>; filter(keep: (item: T) => void): this
  sorted(): this; distinct(): this; limit(): this; findFirst(): Optional<T>; findAny(): Optional<T>; toList(): List<T>
  forEach(visit: (item: T) => void); anyMatch(fits: (item: T) => void); allMatch(fits: (item: T) => void)
}
class Future<T> { get(): T; join(): T }
type CompletableFuture<T> = Future<T>
type AtomicReference<T> = Future<T>
type WeakReference<T> = Future<T>
type ThreadLocal<T> = Future<T>
class Objects { requireNonNull<T>(value: T): T }
class Arrays { asList<T>(...items: Array<T>): List<T>; stream<T>(items: Array<T>): Stream<T> }
function listOf<T>(...items: Array<T>): List<T>
function mutableListOf<T>(...items: Array<T>): List<T>
function mutableMapOf<K, V>(): Map<K, V>
function lazy<T>(make: () => T): T
function requireNotNull<T>(value: T): T
function checkNotNull<T>(value: T): T
