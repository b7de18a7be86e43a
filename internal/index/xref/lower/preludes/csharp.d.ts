// A member with no type gives something from outside.
class object { ToString(); Equals(other: object); GetHashCode(); GetType() }
class Task<T> { __awaited: T; Result: T; ConfigureAwait(): this }
type ValueTask<T> = Task<T>
class Lazy<T> { Value: T }
class IEnumerable<T> {
  __item: T; __element: T
  First(fits?: (item: T) => void): T; FirstOrDefault(fits?: (item: T) => void): T; Last(): T; LastOrDefault(): T; Find(fits: (item: T) => void): T
  Single(fits?: (item: T) => void): T; SingleOrDefault(fits?: (item: T) => void): T; Peek(): T; Pop(): T; Dequeue(): T
  Where(keep: (item: T) => void): IEnumerable<T>; OrderBy(key: (item: T) => void): IEnumerable<T>; Skip(): this; Take(): this; Distinct(): this
  Select<R>(change: (item: T) => R): IEnumerable<R>; SelectMany<R>(change: (item: T) => IEnumerable<R>): IEnumerable<R>
  OfType<R>(): IEnumerable<R>; Cast<R>(): IEnumerable<R>; ToList(): IEnumerable<T>; ToArray(): IEnumerable<T>
  Any(fits?: (item: T) => void); All(fits: (item: T) => void); ForEach(visit: (item: T) => void)
}
type Array<T> = IEnumerable<T>
type List<T> = IEnumerable<T>
type IList<T> = IEnumerable<T>
type ICollection<T> = IEnumerable<T>
type IReadOnlyList<T> = IEnumerable<T>
type IReadOnlyCollection<T> = IEnumerable<T>
type IAsyncEnumerable<T> = IEnumerable<T>
type IQueryable<T> = IEnumerable<T>
type HashSet<T> = IEnumerable<T>
type Queue<T> = IEnumerable<T>
type Stack<T> = IEnumerable<T>
class KeyValuePair<K, V> { Key: K; Value: V }
class Dictionary<K, V> extends IEnumerable<KeyValuePair<K, V>> {
  __element: V; Keys: IEnumerable<K>; Values: IEnumerable<V>; TryGetValue(key: K, value: V); GetOrAdd(): V; GetValueOrDefault(): V
}
type IDictionary<K, V> = Dictionary<K, V>
type IReadOnlyDictionary<K, V> = Dictionary<K, V>
type ConcurrentDictionary<K, V> = Dictionary<K, V>
