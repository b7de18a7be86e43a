// The names of namespace std. A member with no type gives something from outside.
class unique_ptr<T> { __target: T; get(): T; release(): T; value(): T; lock(): this }
type shared_ptr<T> = unique_ptr<T>
type weak_ptr<T> = unique_ptr<T>
type optional<T> = unique_ptr<T>
class pair<A, B> { first: A; second: B }
class vector<T> { __item: T; __element: T; at(): T; front(): T; back(): T; top(): T; data(): T; begin(): unique_ptr<T>; find(): unique_ptr<T> }
type array<T> = vector<T>
type deque<T> = vector<T>
type list<T> = vector<T>
type queue<T> = vector<T>
type set<T> = vector<T>
type span<T> = vector<T>
type stack<T> = vector<T>
type unordered_set<T> = vector<T>
class map<K, V> { __item: pair<K, V>; __element: V; at(): V; begin(): unique_ptr<pair<K, V>>; find(): unique_ptr<pair<K, V>> }
type unordered_map<K, V> = map<K, V>
function make_unique<T>(): unique_ptr<T>
function make_shared<T>(): unique_ptr<T>
function move<T>(value: T): T
function forward<T>(value: T): T
