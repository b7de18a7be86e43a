// A member with no type gives something from outside. A result of an unbound type parameter is unknown.
class BaseObject { toString; hasOwnProperty; valueOf; toLocaleString }
class Number { toFixed }
class RegExp { test; exec }
class Function { call; apply; bind }
class EventListener { addEventListener; removeEventListener; preventDefault; stopPropagation; querySelector; querySelectorAll; getAttribute; setAttribute; appendChild }
class String {
  split(): Array<String>
  charAt; charCodeAt; codePointAt; endsWith; localeCompare; match; matchAll; padEnd; padStart; repeat; replace; replaceAll
  startsWith; substr; substring; toLowerCase; toUpperCase; trim; trimEnd; trimStart
}
class Iterable<T> { __item: T }
class Iterator<T> extends Iterable<T> { next(): { value: T } }
class Array<T> extends Iterable<T> {
  __element: T; at(): T; pop(): T; shift(): T
  static from<U>(items: Iterable<U>): Array<U>
  map<U>(change: (item: T) => U): Array<U>
  flatMap<U>(change: (item: T) => Array<U>): Array<U>
  reduce<U>(add: (sum: U, item: T) => void, start?: U): U
  filter(keep: (item: T) => void): Array<T>
  find(fits: (item: T) => void): T; findLast(fits: (item: T) => void): T; findIndex(fits: (item: T) => void)
  forEach(visit: (item: T) => void); some(fits: (item: T) => void); every(fits: (item: T) => void)
  sort(order: (a: T, b: T) => void): Array<T>; toSorted(order: (a: T, b: T) => void): Array<T>
  concat(): Array<T>; slice(): Array<T>; splice(): Array<T>; reverse(): Array<T>; flat(): Array<T>
  values(): Iterator<T>; entries(): Iterator<[Number, T]>
  push(...items: Array<T>); fill; includes; indexOf; join; lastIndexOf; length; unshift
}
class Set<T> extends Iterable<T> {
  constructor(items: Iterable<T>)
  forEach(visit: (item: T) => void); values(): Iterator<T>; keys(): Iterator<T>
  add; clear; delete; has
}
class Map<K, V> extends Iterable<[K, V]> {
  get(): V; set(key: K, value: V): this; forEach(visit: (value: V, key: K) => void)
  keys(): Iterator<K>; values(): Iterator<V>; entries(): Iterator<[K, V]>
}
class WeakRef<T> { constructor(value: T); deref(): T }
class Promise<T> {
  constructor(start: (resolve: (value: T) => void, reject: Function) => void)
  __awaited: T
  then<U>(next: (value: T) => U | Promise<U>): Promise<U>; catch(): Promise<T>; finally(): Promise<T>
  static resolve<U>(value: U): Promise<U>
  static all<U>(values: Iterable<U | Promise<U>>): Promise<Array<U>>
}
class Proxy<T> extends T { constructor(target: T) }
class Object {
  static assign<A, B, C>(a: A, b?: B, c?: C): A | B | C
  static create<T>(prototype: T): T
  static freeze<T>(value: T): T
  static values<T>(object: Record<String, T>): Array<T>
  static entries<T>(object: Record<String, T>): Array<[String, T]>
}
class JSON { static parse<T>(): T }
function structuredClone<T>(value: T): T

interface Record<K, V> { __element: V }
type ReadonlyArray<T> = Array<T>
type ReadonlySet<T> = Set<T>
type ReadonlyMap<K, V> = Map<K, V>
class WeakMap<K, V> extends Map<K, V> {}
type PromiseLike<T> = Promise<T>
type IterableIterator<T> = Iterator<T>
type Generator<T> = Iterator<T>
type AsyncIterable<T> = Iterable<T>
type AsyncIterator<T> = Iterator<T>
type AsyncIterableIterator<T> = Iterator<T>
type AsyncGenerator<T> = Iterator<T>
type Partial<T> = T
type Required<T> = T
type Readonly<T> = T
type NonNullable<T> = T
type NoInfer<T> = T
type Pick<T> = T
type Omit<T> = T
type Exclude<T> = T
type Extract<T> = T
