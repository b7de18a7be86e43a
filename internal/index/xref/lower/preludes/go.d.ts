interface slice<T> { __item: T; __element: T }
interface map<K, V> { __key: K; __item: V; __element: V }
interface chan<T> { __key: T }
interface error { Error(): string }
interface Pointer<T> { Load(): T; Swap(): T }

type Seq<V> = (yielded: (v: V) => void) => void
type Seq2<K, V> = (yielded: (k: K, v: V) => void) => void

function Clone<S>(s: S): S
function Concat<S>(s: S): S
function Delete<S>(s: S): S
function DeleteFunc<S>(s: S): S
function Compact<S>(s: S): S
function Insert<S>(s: S): S
function Collect<T>(items: (yielded: (v: T) => void) => void): slice<T>
function Backward<T>(s: slice<T>): Seq2<int, T>
function Keys<K, V>(m: map<K, V>): Seq<K>
function Values<T>(s: slice<T>): Seq<T>
function MaxFunc<T>(s: slice<T>): T
function MinFunc<T>(s: slice<T>): T
