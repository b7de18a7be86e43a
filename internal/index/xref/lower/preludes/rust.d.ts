// A member with no type gives something from outside. A result of an unbound type parameter is unknown.
class AnyValue {
  clone(): this; to_owned(): this; borrow(): this; borrow_mut(): this; as_ref(): this; as_mut(): this; by_ref(): this; default(): this; from(): this
  try_from(): Result<this, AnyValue>; into<T>(): T; try_into<T>(): Result<T, AnyValue>; to_string(): String
}
class String {
  parse<T>(): Result<T, AnyValue>
  as_bytes; as_str; chars; contains; ends_with; is_empty; len; lines; push_str; split; starts_with; trim
}
type str = String

class Option<T> {
  __unwrapped: T; __item: T
  unwrap(): T; expect(): T; unwrap_or(): T; unwrap_or_else(): T; unwrap_or_default(): T; get_or_insert_with(): T; insert(): T
  as_ref(): this; as_mut(): this; as_deref(): this; as_deref_mut(): this; cloned(): this; copied(): this; take(): this; replace(): this; or(): this; or_else(): this
  filter(keep: (value: T) => void): this; is_some_and(fits: (value: T) => void); is_none_or(fits: (value: T) => void)
  map<U>(change: (value: T) => U): Option<U>; and_then<U>(next: (value: T) => Option<U>): Option<U>
  map_or<U>(otherwise: U, change: (value: T) => U): U; map_or_else<U>(otherwise: () => U, change: (value: T) => U): U
  ok_or<E>(error: E): Result<T, E>; ok_or_else<E>(error: () => E): Result<T, E>; context(): Result<T, AnyValue>; with_context(): Result<T, AnyValue>
  iter(): Iterator<T>; iter_mut(): Iterator<T>; into_iter(): Iterator<T>; flatten(): T; is_some; is_none
}
class Result<T, E> {
  __unwrapped: T; __key: E
  unwrap(): T; expect(): T; unwrap_or(): T; unwrap_or_default(): T; unwrap_or_else(recover: (error: E) => void): T; unwrap_err(): E
  as_ref(): this; as_mut(): this; or_else(recover: (error: E) => void): this; context(): this; with_context(): this
  ok(): Option<T>; err(): Option<E>; is_ok; is_err
  map<U>(change: (value: T) => U): Result<U, E>; map_err<F>(change: (error: E) => F): Result<T, F>
  and_then<U>(next: (value: T) => Result<U, E>): Result<U, E>; map_or<U>(otherwise: U, change: (value: T) => U): U
}
function Some<T>(value: T): Option<T>
function Ok<T>(value: T): Result<T, AnyValue>

class Deref<T> { __target: T }
class Box<T> { __target: T; new<U>(value: U): Box<U>; pin<U>(value: U): Box<U>; as_ref(): T; as_mut(): T }
class Arc<T> { __target: T; new<U>(value: U): Arc<U>; clone<U>(of?: U): U | this; as_ref(): T }
type Rc<T> = Arc<T>
type Pin<T> = Box<T>
type Cow<T> = Box<T>
type ManuallyDrop<T> = Box<T>
type LazyLock<T> = Box<T>
type MutexGuard<T> = Box<T>
type Ref<T> = Box<T>
type RefMut<T> = Box<T>
class RefCell<T> { new<U>(value: U): RefCell<U>; borrow(): T; borrow_mut(): T; get(): T; get_mut(): T; take(): T; into_inner(): T }
type Cell<T> = RefCell<T>
class OnceLock<T> { get(): Option<T>; get_or_init(): T }
class Mutex<T> { new<U>(value: U): Mutex<U>; lock(): Result<T, AnyValue>; read(): Result<T, AnyValue>; write(): Result<T, AnyValue>; into_inner(): Result<T, AnyValue> }
type RwLock<T> = Mutex<T>
class Receiver<T> { __item: T; recv(): Result<T, AnyValue>; try_recv(): Result<T, AnyValue>; iter(): Iterator<T> }
class Future<T> { __awaited: T }
class Into<T> { into(): T }
class AsRef<T> { as_ref(): T }
class Index<K, T> { __element: T }
function take<T>(value: T): T
function replace<T>(value: T): T

class IntoIterator<T> { __item: T; into_iter(): Iterator<T> }
class Iterator<T> extends IntoIterator<T> {
  next(): Option<T>; next_back(): Option<T>; peek(): Option<T>; last(): Option<T>; nth(): Option<T>; min(): Option<T>; max(): Option<T>
  find(fits: (item: T) => void): Option<T>; min_by_key(key: (item: T) => void): Option<T>; max_by_key(key: (item: T) => void): Option<T>
  rev(): Iterator<T>; cloned(): Iterator<T>; copied(): Iterator<T>; skip(): Iterator<T>; take(): Iterator<T>; chain(): Iterator<T>; peekable(): Iterator<T>
  filter(keep: (item: T) => void): Iterator<T>; take_while(keep: (item: T) => void): Iterator<T>; skip_while(drop: (item: T) => void): Iterator<T>
  map<U>(change: (item: T) => U): Iterator<U>; filter_map<U>(change: (item: T) => Option<U>): Iterator<U>; flat_map<U>(change: (item: T) => IntoIterator<U>): Iterator<U>
  find_map<U>(change: (item: T) => Option<U>): Option<U>; fold<U>(start: U, add: (sum: U, item: T) => void): U
  enumerate(): Iterator<[usize, T]>; zip<U>(other: IntoIterator<U>): Iterator<[T, U]>; collect<C>(): C | Vec<T>
  any(fits: (item: T) => void); all(fits: (item: T) => void); position(fits: (item: T) => void); for_each(visit: (item: T) => void); count; sum
}
class Vec<T> extends IntoIterator<T> {
  __element: T; remove(): T; swap_remove(): T
  get(): Option<T>; get_mut(): Option<T>; first(): Option<T>; last(): Option<T>; last_mut(): Option<T>; pop(): Option<T>; pop_front(): Option<T>; pop_back(): Option<T>; front(): Option<T>; back(): Option<T>
  iter(): Iterator<T>; iter_mut(): Iterator<T>; drain(): Iterator<T>; to_vec(): this; as_slice(): this; windows(): Iterator<this>; chunks(): Iterator<this>
  retain(keep: (item: T) => void); sort_by_key(key: (item: T) => void); sort_by(order: (a: T, b: T) => void); push; extend; insert; clear
}
type VecDeque<T> = Vec<T>
type HashSet<T> = Vec<T>
type BTreeSet<T> = Vec<T>
class Entry<V> { or_insert(): V; or_insert_with(): V; or_default(): V }
class HashMap<K, V> extends IntoIterator<[K, V]> {
  __element: V; get(): Option<V>; get_mut(): Option<V>; remove(): Option<V>; entry(): Entry<V>
  iter(): Iterator<[K, V]>; iter_mut(): Iterator<[K, V]>; keys(): Iterator<K>; values(): Iterator<V>; values_mut(): Iterator<V>
}
type BTreeMap<K, V> = HashMap<K, V>
