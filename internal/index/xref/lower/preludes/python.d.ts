// A member with no type gives something from outside. A result of an unbound type parameter is unknown.
class object { __init__; __new__; __repr__; __str__; __eq__; __hash__; __setattr__; __getattribute__; __init_subclass__; __dict__; __name__; __doc__ }
class int {}
class str {
  __item: str; __element: str
  split(): list<str>; rsplit(): list<str>; splitlines(): list<str>
  capitalize; casefold; center; count; decode; encode; endswith; find; format; index; isalnum; isalpha; isdigit; isidentifier; islower; isspace; isupper
  join; ljust; lower; lstrip; partition; removeprefix; removesuffix; replace; rfind; rjust; rpartition; rstrip; startswith; strip; title; upper; zfill
}
class Iterable<T> { __item: T }
// A generator is also what @contextmanager makes of it.
class Iterator<T> extends Iterable<T> { __next__(): T; __enter__(): T; __aenter__(): T }
class list<T> extends Iterable<T> {
  constructor(items: Iterable<T>)
  __element: T; pop(): T; popleft(): T; copy(): this
  append; appendleft; clear; extend; insert; remove; reverse; sort
}
class set<T> extends Iterable<T> {
  constructor(items: Iterable<T>)
  pop(): T; copy(): this; union(): this; difference(): this; intersection(): this
  add; discard; issubset; update
}
class dict<K, V> extends Iterable<K> {
  __element: V; get(): V; pop(): V; setdefault(): V; popitem(): [K, V]; copy(): this
  keys(): Iterable<K>; values(): Iterable<V>; items(): Iterable<[K, V]>
}
class defaultdict<K, V> extends dict<K, V> { constructor(make: () => V) }
class ContextManager<T> { __enter__(): T; __aenter__(): T }
class IO { read; readline; readlines; write; writelines; flush; close; seek }

type List<T> = list<T>
type Sequence<T> = list<T>
type MutableSequence<T> = list<T>
type Collection<T> = list<T>
type Deque<T> = list<T>
type deque<T> = list<T>
type Set<T> = set<T>
type AbstractSet<T> = set<T>
type FrozenSet<T> = set<T>
type frozenset<T> = set<T>
type Dict<K, V> = dict<K, V>
type DefaultDict<K, V> = dict<K, V>
type OrderedDict<K, V> = dict<K, V>
type Mapping<K, V> = dict<K, V>
type MutableMapping<K, V> = dict<K, V>
type Generator<T> = Iterator<T>
type AsyncGenerator<T> = Iterator<T>
type AsyncIterator<T> = Iterator<T>
type AsyncIterable<T> = Iterable<T>
type AbstractContextManager<T> = ContextManager<T>
type AsyncContextManager<T> = ContextManager<T>

function getattr<T>(): T
function tuple<T>(items: Iterable<T>): list<T>
function sorted<T>(items: Iterable<T>, key?: (item: T) => void): list<T>
function reversed<T>(items: Iterable<T>): Iterator<T>
function iter<T>(items: Iterable<T>): Iterator<T>
function next<T>(items: Iterable<T>): T
function min<T>(items: Iterable<T>, key?: (item: T) => void): T
function max<T>(items: Iterable<T>, key?: (item: T) => void): T
function enumerate<T>(items: Iterable<T>): Iterator<[int, T]>
function zip<A, B, C>(a: Iterable<A>, b: Iterable<B>, c?: Iterable<C>): Iterator<[A, B, C]>
function filter<T>(keep: (item: T) => void, items: Iterable<T>): Iterator<T>
function map<T, U>(change: (item: T) => U, items: Iterable<T>): Iterator<U>
function chain<T>(items: Iterable<T>): Iterator<T>
function islice<T>(items: Iterable<T>): Iterator<T>
function copy<T>(value: T): T
function deepcopy<T>(value: T): T
function replace<T>(value: T): T
function partial<T>(callable: T): T
function closing<T>(value: T): ContextManager<T>
